"""Whom a note can be for, besides the team: a player's contacts, and the GM's groups.

A player's contacts follow only from what that player knows.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.base.replies import Option
from rules.base.values import Words
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.queries import LatestOfKind
from rules.kernel.turn import Turn
from rules.notes.posting import Letter, Persona
from rules.notes.secret_orders import orders_to
from rules.reading.names import fold, name_hash

MY_SOCIETY, MY_SERVICE_GROUP = "My society", "My service group"
_ALWAYS_LISTENING = {
    "The Computer": ("computer", "friend computer"),
    "Internal Security": ("intsec",),
}
_NOTES_SEARCHED = 500
_SIGNED_LETTERS = ("Note", "PrivateSpeech")


def code_of(name: str) -> str:
    """A hash that stands for a contact. An id is short, and must hold no typed text."""
    return "~" + name_hash(name)


def is_code(to: str) -> bool:
    """Only Reply, on orders, opens a note with one."""
    return re.fullmatch("~[0-9a-f]{8}", to) is not None


@dataclass(frozen=True)
class Contact:
    """A name on the address list. For a player the GM answers as it; for the GM it is a group."""

    label: str
    persona: Persona
    aliases: tuple[str, ...] = ()
    is_organisation: bool = False

    @property
    def code(self) -> str:
        return code_of(self.label)

    @property
    def option(self) -> Option:
        return Option(self.label, self.code)

    def __str__(self) -> str:
        return str(self.persona)


THE_GM = Contact("The GM", Persona(), ("gm",))
"""As one of several addressees."""


def _signature(label: str, name: str, *aliases: str) -> Contact:
    return Contact(label, Persona(signed=Words(name)), (name, *aliases), is_organisation=True)


def always_listening() -> list[Contact]:
    return [_signature(name, name, *aliases) for name, aliases in _ALWAYS_LISTENING.items()]


def contact_of(persona: Persona) -> Contact:
    return Contact(str(persona), persona, (persona.who.name,) if persona.who else ())


def each_once(contacts: Iterable[Contact]) -> list[Contact]:
    first: dict[str, Contact] = {}
    for contact in contacts:
        first.setdefault(contact.code, contact)
    return list(first.values())


def _correspondents(turn: Turn, character: Character) -> Iterable[Contact]:
    """Whoever has written to them and is not a player, latest first."""
    if character.seat is None:
        return
    players = {key for seat in turn.game.seats.values() for key in seat.aliases}
    players |= {c.id for c in turn.play.characters.values() if c.seat}
    for entry in turn.recall(LatestOfKind(character.seat, _SIGNED_LETTERS, _NOTES_SEARCHED)):
        assert isinstance(entry.event, Letter)
        author = entry.event.author
        if author.signed or (author.who and author.who.id not in players):
            yield contact_of(author)


def _patrons(turn: Turn, character: Character) -> Iterable[Contact]:
    """Whoever has sent them orders, though they may have changed society since."""
    if character.seat is None:
        return
    for orders in orders_to(turn, character.seat, _NOTES_SEARCHED):
        if orders.patron:
            yield _signature(orders.patron, orders.patron)


def contacts_of(turn: Turn, character: Character) -> list[Contact]:
    society, group = turn.system.patron(character), turn.system.service_group(character)
    own = [
        _signature(MY_SOCIETY, society, "society", "my secret society", "my affiliation"),
        _signature(MY_SERVICE_GROUP, group, "service group", "my workers"),
    ]
    taken = {fold(society), fold(group)}
    writers = (*_patrons(turn, character), *_correspondents(turn, character))
    npcs = [c for c in cast.known(turn, Character) if not (c.seat or c.hidden)]
    return each_once(
        [
            *always_listening(),
            *(contact for contact in own if str(contact)),
            *(c for c in writers if fold(c.label) not in taken),
            *(contact_of(Persona(npc.who)) for npc in npcs if npc.id != character.id),
        ]
    )


def _groups_of(turn: Turn, character: Character) -> list[str]:
    names = (turn.system.patron(character), turn.system.service_group(character))
    return [name for name in names if name]


def manned_groups(turn: Turn) -> list[Contact]:
    """The societies and service groups that someone on the team is in."""
    names = {name for c in cast.team(turn, Character) for name in _groups_of(turn, c)}
    return each_once(_signature(name, name) for name in sorted(names))


def members(turn: Turn, group: Contact) -> list[Character]:
    wanted = fold(group.label)
    return [c for c in cast.team(turn, Character) if wanted in map(fold, _groups_of(turn, c))]


def all_groups(turn: Turn) -> list[Contact]:
    listed_ones = (_signature(name, name) for name in turn.system.organisations(turn))
    return each_once([*manned_groups(turn), *listed_ones])


def book_of(turn: Turn, sender: Character | None) -> list[Contact]:
    return contacts_of(turn, sender) if sender else all_groups(turn)
