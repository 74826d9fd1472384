"""Reading whom a typed name means, as the addressee or the signature of a private word."""

from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from rules.base.replies import Refusal
from rules.base.values import Words
from rules.characters.namesakes import answers_to, in_mission, in_play
from rules.kernel import cast, team_codes
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.notes.contacts import (
    THE_GM,
    Contact,
    all_groups,
    always_listening,
    book_of,
    code_of,
    contact_of,
    each_once,
    members,
)
from rules.notes.posting import Persona
from rules.reading.full_names import split_name
from rules.reading.names import candidates, exact, fold, listed, look_alike, only, quoted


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
    book = book_of(turn, sender)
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
    namesakes = set() if tag else _namesakes(turn, [*always_listening(), *all_groups(turn)])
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
    book = book_of(turn, sender)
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
    address.contacts = each_once(address.contacts)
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
    address.contacts += [contact_of(Persona(npc.who)) for npc in npcs]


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
