"""A player's own choice of name, which is open until the table has seen them act."""

from rules.base import limits
from rules.base.action import Action, PlayerAction, Role
from rules.base.replies import Form, Refusal, Reply, TextField
from rules.characters import naming
from rules.characters.editing import Renamed
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import TABLE
from rules.kernel.turn import Turn
from rules.reading.full_names import split_name
from rules.reading.names import look_alike


def name_fields(name: str, sector: str) -> tuple[TextField, TextField]:
    hint = "One short word that the others can say and type"
    return (
        TextField("name", "First name", 2 * limits.NAME, required=True, value=name, hint=hint),
        TextField("sector", "Home sector", 3, value=sector, hint="Any three letters"),
    )


def _refuse_a_teammates_old_name(turn: Turn, name: str, renamer: Character) -> None:
    """Orders written for that name are still the teammate's."""
    for other in turn.characters(Character):
        if other.id != renamer.id and other.joined_as and look_alike(name, other.joined_as.name):
            raise Refusal(f"{other} joined as {other.joined_as.name}. Choose another name.")


class Rename(Action, frozen=True):
    role = Role.SEATED
    name: str = ""
    sector: str = ""

    def apply(self, turn: Turn) -> Reply:
        old = cast.playing(turn, "", Character)
        if not old.may_rename:
            raise Refusal(f"{old} is on the record now. Only the GM can change that name.")
        if not self.name:
            return Form("Your name", Rename(), name_fields(old.name, old.sector))
        naming.refuse_mistyped_sector(self.name)
        wanted = split_name(self.name)
        if caveat := naming.not_honoured(wanted):
            raise Refusal(caveat)
        name = naming.checked_name(turn, wanted.name, of=old.id)
        _refuse_a_teammates_old_name(turn, name, old)
        sector = naming.checked_sector(typed) if (typed := wanted.sector or self.sector) else ""
        if (name, sector or old.sector) == (old.name, old.sector):
            raise Refusal(f"You are {old} already.")
        joined_as = old.joined_as or old.who
        new = turn.change(old, name=name, sector=sector or old.sector, joined_as=joined_as)
        turn.announce(Renamed(old.who, new.who))
        turn.did("the renaming of", old.who)
        return turn.system.sheet(turn, new)


def settle_name(turn: Turn, action: Action) -> None:
    """A secret act does not count, or a later renaming would show that there had been none."""
    if not isinstance(action, PlayerAction):
        return
    own = cast.own(turn, Character)
    is_seen = any(e.audience == TABLE and not e.event.lasting for e in turn.entries)
    if own and own.may_rename and is_seen:
        turn.change(own, may_rename=False)
