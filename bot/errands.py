"""Requests and replies that reach across games, and so belong to no one game's rules."""

from collections.abc import Mapping
from typing import ClassVar

from rules.base.action import Action
from rules.base.replies import Offer, Option, Reply
from rules.base.values import Value
from rules.catalogue import ACTIONS, by_name


class ChooseGame(Action, frozen=True):
    pass


class DeleteMyData(Action, frozen=True):
    pass


class ExportMyData(Action, frozen=True):
    """Another zip of `/mydata export`, counted from 1."""

    part: int = 1


class ExportGame(Action, frozen=True):
    """`/game export`, for the game that its button names."""


class SendFilesAgain(Action, frozen=True):
    """Those that a report to the GM says were refused."""

    report: str


class DiscardUploads(Action, frozen=True):
    pass


class ListStoredGames(Action, frozen=True):
    pass


class AskToDeleteGame(Action, frozen=True):
    pass


class DeleteGame(Action, frozen=True):
    pass


class PostAnyway(Action, frozen=True):
    """Consent to show the table what was typed in a private thread."""

    token: str


class DoAgain(Action, frozen=True):
    """A second tap on a button was meant."""

    token: str


class AskTheGm(Action, frozen=True):
    """Send the GM an act whose target matched nobody."""

    token: str
    name: str = ""


class ReopenForm(Action, frozen=True):
    token: str


class SendHeld(Action, frozen=True):
    """Where a typed message is to go, in the game that the button names."""

    message: str
    way: str


class CheckDiscord(Action, frozen=True):
    """`/game check`. The `token` of those below names its result."""


class CopyCheck(Action, frozen=True):
    token: str


class PressSample(Action, frozen=True):
    """Any control on a test message."""


class TryForm(Action, frozen=True):
    token: str


class SubmitTestForm(Action, frozen=True):
    token: str
    text: str = ""


class TryUpload(Action, frozen=True):
    token: str


class SubmitTestUpload(Action, frozen=True):
    token: str


class TryPush(Action, frozen=True):
    token: str


class AnswerTestPush(Action, frozen=True):
    token: str
    seen: bool


ERRANDS: dict[str, type[Action]] = by_name(
    (
        ChooseGame,
        DeleteMyData,
        ExportMyData,
        ExportGame,
        PostAnyway,
        DoAgain,
        AskTheGm,
        ReopenForm,
        DiscardUploads,
        ListStoredGames,
        AskToDeleteGame,
        DeleteGame,
        SendHeld,
        SendFilesAgain,
        CheckDiscord,
        CopyCheck,
        PressSample,
        TryForm,
        SubmitTestForm,
        TryUpload,
        SubmitTestUpload,
        TryPush,
        AnswerTestPush,
    )
)
by_name((*ACTIONS.values(), *ERRANDS.values()))  # Raises if an errand shares an action's name.


class EndedGame(Value, frozen=True):
    game: str
    title: str
    is_gm: bool


class GameList(Reply, frozen=True):
    titles: Mapping[str, str]
    """The running ones, by game id."""
    ended: tuple[EndedGame, ...] = ()


class GameOnDisk(Value, frozen=True):
    game: str
    title: str
    ended_at: int | None
    megabytes: int
    gm: str


class StoredGames(Reply, frozen=True):
    """Those of one server that this person may delete."""

    most: ClassVar[int] = 10
    games: tuple[GameOnDisk, ...]
    more: bool


class Download(Reply, frozen=True):
    text: str
    files: Mapping[str, bytes]
    offers: tuple[Offer, ...] = ()


class TypedText(Reply, frozen=True):
    """What was in a refused form: each text, with its label if that is known."""

    texts: tuple[tuple[str, str], ...]
    reopen: ReopenForm | None = None


class GameWays(Value, frozen=True):
    game: str
    title: str
    gm: str
    ways: tuple[Option, ...]


class HeldMessage(Reply, frozen=True):
    """A typed message that has gone nowhere yet, and where it might."""

    message: int
    doubt: str
    games: tuple[GameWays, ...]
