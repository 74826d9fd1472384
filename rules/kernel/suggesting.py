"""What every suggestion list is. It passes the same gate as a command."""

from collections.abc import Iterable

from rules.base import limits
from rules.base.action import Lookup, Role
from rules.base.replies import Option, Reply, Suggestions
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.reading.names import fold


class Suggest(Lookup, frozen=True):
    """Besides what is being typed, it knows the options that the command has so far."""

    role = Role.GM
    typed: str = ""
    actor: str = ""
    who: str = ""
    stat: str = ""
    name: str = ""

    def offer(self, turn: Turn) -> Iterable[Option]:
        raise NotImplementedError

    def apply(self, turn: Turn) -> Reply:
        return Suggestions(matching(self.typed, self.offer(turn)))


def matching(typed: str, offered: Iterable[Option]) -> tuple[Option, ...]:
    wanted = fold(typed)
    found = [option for option in offered if wanted in fold(option.label)]
    found.sort(key=lambda option: not fold(option.label).startswith(wanted))
    return tuple(found[: limits.OPTIONS])


def subject(turn: Turn, request: Suggest) -> Character | None:
    """Whose skills or gear to offer. Only the GM can make it someone else's."""
    named = request.actor or request.who
    if turn.is_gm and named and "," not in named and fold(named) not in cast.EVERYONE:
        return cast.find_many(turn, named, Character)[0]
    return cast.own(turn, Character)
