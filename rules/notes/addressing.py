"""Whom a note can be for, besides the team: a player's contacts, and the GM's groups.

A player's contacts follow only from what that player knows.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from rules.base.replies import Option, Refusal
from rules.base.values import Words
from rules.characters.namesakes import answers_to, in_mission, in_play
from rules.kernel import cast, team_codes
from rules.kernel.character import Character
from rules.kernel.queries import LatestOfKind
from rules.kernel.turn import Turn
from rules.notes.posting import Letter, Persona
from rules.notes.secret_orders import orders_to
from rules.reading.full_names import split_name
from rules.reading.names import candidates, exact, fold, listed, look_alike, name_hash, only, quoted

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


class SharedName(Refusal):
    """A teammate has that name, and so has somebody else whom the sender knows of."""

    def __init__(self, typed: str, player: Character, contacts: list[Contact]) -> None:
        self.typed = typed
        self.choices = {f"{player.name} (player)": player.id}
        self.choices |= {f"{contact} (NPC)": contact.code for contact in contacts}
        super().__init__(f"{quoted(typed)} could be {listed(self.choices)}. Say which.")


@dataclass
class Address:
    """Whom a note is for. With no players and no contacts, it is for the GM."""

    players: list[Character] = field(default_factory=list)
    contacts: list[Contact] = field(default_factory=list)

    @property
    def everyone(self) -> list[Character | Contact]:
        return [*self.players, *self.contacts]


def _signature(label: str, name: str, *aliases: str) -> Contact:
    return Contact(label, Persona(signed=Words(name)), (name, *aliases), is_organisation=True)


def _always_listening() -> list[Contact]:
    return [_signature(name, name, *aliases) for name, aliases in _ALWAYS_LISTENING.items()]


def _contact(persona: Persona) -> Contact:
    return Contact(str(persona), persona, (persona.who.name,) if persona.who else ())


def _each_once(contacts: Iterable[Contact]) -> list[Contact]:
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
            yield _contact(author)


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
    return _each_once(
        [
            *_always_listening(),
            *(contact for contact in own if str(contact)),
            *(c for c in writers if fold(c.label) not in taken),
            *(_contact(Persona(npc.who)) for npc in npcs if npc.id != character.id),
        ]
    )


def _groups_of(turn: Turn, character: Character) -> list[str]:
    names = (turn.system.patron(character), turn.system.service_group(character))
    return [name for name in names if name]


def manned_groups(turn: Turn) -> list[Contact]:
    """The societies and service groups that someone on the team is in."""
    names = {name for c in cast.team(turn, Character) for name in _groups_of(turn, c)}
    return _each_once(_signature(name, name) for name in sorted(names))


def members(turn: Turn, group: Contact) -> list[Character]:
    wanted = fold(group.label)
    return [c for c in cast.team(turn, Character) if wanted in map(fold, _groups_of(turn, c))]


def _all_groups(turn: Turn) -> list[Contact]:
    listed_ones = (_signature(name, name) for name in turn.system.organisations(turn))
    return _each_once([*manned_groups(turn), *listed_ones])


def _book(turn: Turn, sender: Character | None) -> list[Contact]:
    return contacts_of(turn, sender) if sender else _all_groups(turn)


def _namesakes(turn: Turn, book: list[Contact]) -> set[str]:
    """Players called after an organisation. They would get its secrets, so they need full names."""
    names = {name for c in book if c.is_organisation for name in (c.label, *c.aliases)}
    team = cast.team(turn, Character)
    return {c.id for name in names for c in team if look_alike(c.name, name)}


def _called(book: list[Contact], name: str) -> list[Contact]:
    """The NPCs and signatures in this book that answer to a name."""
    people = (contact for contact in book if not contact.is_organisation)
    return [c for c in people if any(answers_to(each, name) for each in (c.label, *c.aliases))]


def team_names(turn: Turn, sender: Character | None) -> list[str]:
    """The shortest name by which this sender reaches each player."""
    book = _book(turn, sender)
    namesakes = _namesakes(turn, book)

    def shortest(c: Character) -> str:
        if _called(book, c.name):
            return f"{c.name} (player)"
        return str(c) if c.id in namesakes else c.name

    return [shortest(c) for c in cast.team(turn, Character)]


def typed_as(turn: Turn, book: list[Contact]) -> list[str]:
    """A name that reaches each contact, even one that a player shares."""
    taken = {fold(name) for c in cast.team(turn, Character) for name in (c.name, str(c))}
    return [
        f"{c.label} (NPC)" if fold(c.label) in taken and not c.is_organisation else c.label
        for c in book
    ]


def signing_player(turn: Turn, signature: str) -> Character | None:
    """The player whose note the GM forges with this signature."""
    name, tag = cast.untagged(signature)
    namesakes = set() if tag else _namesakes(turn, [*_always_listening(), *_all_groups(turn)])
    return None if tag == "npc" else _player_named(turn, name, namesakes)


def npc_named(turn: Turn, typed: str) -> Character | None:
    """Only by its whole name: the GM may speak as anyone, so Guard must not match Guardbot."""
    npcs = [c for c in cast.known(turn, Character) if not c.seat]
    name, tag = cast.untagged(typed)
    for wanted in (typed, name, split_name(name).name) if tag != "player" else (typed,):
        for npc in npcs:
            if exact(wanted, (npc.name, str(npc))):
                return npc
    # It has a number only because a player had the name first.
    numbered = in_play(turn, name) if tag != "player" and _player_named(turn, name, set()) else []
    return numbered[0] if len(numbered) == 1 else None


def as_a_voice(words: Words) -> Words:
    """Without the `(NPC)` that only says who is meant."""
    return replace(words, text=cast.untagged(words.text)[0])


def spoken_as(turn: Turn, speaker: Words | None) -> Persona:
    """Never a player. A hidden NPC gives away no more than was typed."""
    if speaker is None:
        return Persona()
    npc = npc_named(turn, speaker.text)
    return Persona(npc.who) if npc and not npc.hidden else Persona(signed=as_a_voice(speaker))


def signed_as(turn: Turn, signature: Words | None) -> Persona:
    """Who the GM's note is from. It is a forgery only if no NPC could be meant."""
    player = signing_player(turn, signature.text) if signature else None
    if not (signature and player):
        return spoken_as(turn, signature)
    is_bare = fold(signature.text) == fold(player.name)
    if is_bare and (in_play(turn, player.name) or in_mission(turn, player.name)):
        raise Refusal(
            f"A player and an NPC are both called {player.name}, so nothing was sent. Sign it "
            f"{player.name} (NPC), or {player.name} (player) to forge theirs."
        )
    return Persona(player.who)


def _player_named(turn: Turn, typed: str, namesakes: set[str]) -> Character | None:
    for c in cast.team(turn, Character):
        if fold(typed) == fold(str(c)) or (fold(typed) == fold(c.name) and c.id not in namesakes):
            return c
    return None


def _not_the_player(
    turn: Turn, typed: str, book: list[Contact], namesakes: set[str], sender: str
) -> Contact | None:
    """The contact meant by `Otis (NPC)`, or by `Otis` from Otis. Anybody else is asked which."""
    name, tag = cast.untagged(typed)
    player, others = _player_named(turn, typed, namesakes), _called(book, name)
    if not (others and (player or tag == "npc")):
        return None
    if player and player.id != sender:
        raise SharedName(typed.strip(), player, others)
    whole = [contact for contact in others if fold(contact.label) == fold(name)]
    return only(typed, whole or others, (), "contact")


def _find_contact(
    turn: Turn, typed: str, book: list[Contact], namesakes: set[str], sender: str
) -> Contact | None:
    """None if a character is meant. Whole names beat prefixes."""
    wanted = fold(typed)
    if _is_the_gm(typed):
        return THE_GM
    # A code comes first, or a player could take one for a name and get its notes.
    if coded := [c for c in book if c.code == wanted] or [
        c for c in book if code_of(str(c)) == wanted
    ]:
        return coded[0]
    if person := _not_the_player(turn, typed, book, namesakes, sender):
        return person
    if wanted in cast.EVERYONE or _player_named(turn, typed, namesakes):
        return None
    for contact in book:
        if wanted == fold(contact.label):
            return contact
    if found := [contact for contact in book if wanted in map(fold, contact.aliases)]:
        return only(typed, found, (), "contact")
    if wanted.startswith("~"):
        raise Refusal("That addressee has gone since the form opened, so nothing was sent.")
    known = [c for c in cast.known(turn, Character) if c.id not in namesakes]
    if candidates(typed, known, lambda c: (c.name, str(c))):
        return None
    found = candidates(typed, book, lambda contact: (contact.label, *contact.aliases))
    distinct = list({contact.persona: contact for contact in found}.values())
    return only(typed, distinct, (), "contact") if found else None


def _is_the_gm(typed: str) -> bool:
    return fold(typed) in map(fold, (THE_GM.code, THE_GM.label, *THE_GM.aliases))


def resolve(turn: Turn, to: str, sender: Character | None) -> Address:
    """`sender` is None when the GM writes as the GM."""
    if sender and (not fold(to) or _is_the_gm(to)):
        return Address()
    if not to.strip():
        raise Refusal("Choose who the note is for: players, a society or a service group.")
    book = _book(turn, sender)
    namesakes = _namesakes(turn, book)
    contact_for = partial(
        _find_contact, turn, book=book, namesakes=namesakes, sender=sender.id if sender else ""
    )
    if whole := contact_for(to) if "," in to and "~" not in to else None:
        return Address(contacts=[whole])
    address, names = Address(), []
    for written in cast.spelt_out(turn, to.split(",")):
        # The name of a contact may have an "and" in it.
        for part in [written] if contact_for(written) else cast.parts(turn, written):
            if contact := contact_for(part):
                address.contacts.append(contact)
            else:
                player = _player_named(turn, part, namesakes)  # An NPC may have the name too.
                names.append(player.id if player else team_codes.expand(turn, part))
    if names or not address.contacts:
        _add_characters(turn, address, ",".join(names) or to, sender)
    address.contacts = _each_once(address.contacts)
    if sender is None and THE_GM in address.contacts:
        raise Refusal("You are the GM, so leave that name out. Nothing was sent.")
    if not address.everyone:
        raise Refusal("Choose someone other than yourself.")
    return address


def _add_characters(turn: Turn, address: Address, names: str, sender: Character | None) -> None:
    found = [c for c in cast.find_many(turn, names, Character) if not sender or c.id != sender.id]
    npcs = [c for c in found if not c.seat]
    if npcs and sender is None:
        raise Refusal(f"The GM plays {listed(npcs)}, so there is nobody else to send it to.")
    address.players += [c for c in found if c.seat]
    address.contacts += [_contact(Persona(npc.who)) for npc in npcs]


def readers_at(turn: Turn, address: Address) -> list[Character]:
    """Those whom the GM reaches at this address, each once."""
    in_groups = (c for group in address.contacts for c in members(turn, group))
    return list({c.id: c for c in (*address.players, *in_groups)}.values())


def unmanned(turn: Turn, address: Address) -> str:
    """What to tell the GM of groups that would get nothing."""
    empty = [group for group in address.contacts if not members(turn, group)]
    return f"Nobody on the team is in {listed(empty)}." if empty else ""


def readers(turn: Turn, to: str) -> list[Character]:
    """Those whom the GM names: players, everyone, a society or a service group."""
    address = resolve(turn, to, None)
    if nobody := unmanned(turn, address):
        raise Refusal(nobody)
    return readers_at(turn, address)
