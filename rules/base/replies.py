"""What the person who acted is told, and nobody else."""

from rules.base.action import Action
from rules.base.values import Value


class Reply(Value, frozen=True):
    """Anything that can be shown."""


class Offer(Value, frozen=True):
    """A likely next step, shown as a button."""

    label: str
    action: Action
    in_place: bool = False
    """Whether its reply replaces the message that offered it."""


class Receipt(Reply, frozen=True):
    text: str
    offers: tuple[Offer, ...] = ()
    fleeting: bool = False
    """It only repeats what the channel or a DM shows, and so removes itself shortly."""


class Refusal(Exception):
    """The action did not happen and nothing changed. The text is for the user."""

    def __init__(self, text: str, *offers: Offer) -> None:
        super().__init__(text)
        self.receipt = Receipt(text, offers)


class Option(Value, frozen=True):
    label: str
    value: str


class Suggestions(Reply, frozen=True):
    options: tuple[Option, ...]


class TextField(Value, frozen=True):
    name: str
    label: str
    limit: int
    required: bool = False
    value: str = ""
    hint: str = ""


class PickField(Value, frozen=True):
    """A list to choose from. Several choices arrive joined by commas."""

    name: str
    label: str
    options: tuple[Option, ...]
    required: bool = True
    many: bool = False
    chosen: tuple[str, ...] = ()
    hint: str = ""
    rest: str = ""
    """The command that reaches every option, for when there are too many for a list."""


class UploadField(Value, frozen=True):
    """One picture, which the shell fetches and checks."""

    name: str
    label: str
    hint: str = ""
    required: bool = True


Field = TextField | PickField | UploadField


class Form(Reply, frozen=True):
    """Each field fills the field of `submit` that has its name. An empty one leaves it as is."""

    title: str
    submit: Action
    fields: tuple[Field, ...]


def options(*labels: str) -> tuple[Option, ...]:
    return tuple(Option(label, label) for label in labels)
