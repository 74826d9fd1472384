"""Finding characters, as far as the caller may know of them.

To a player, a hidden NPC is exactly as unknown as a name that never existed.
"""

import re
from collections.abc import Iterable

from rules.base.replies import Option, Refusal
from rules.base.values import Who
from rules.kernel import groups
from rules.kernel.character import C, Character
from rules.kernel.turn import Turn
from rules.reading.full_names import split_name
from rules.reading.names import candidates, fold, listed, only, quoted

EVERYONE = ("everyone", "all", "@everyone", "team")
_TOLD_APART = re.compile(r"(.+?)\s*\((npc|player)\)", re.IGNORECASE)
_AND = re.compile(r" (?:and|&|\+) |;", re.IGNORECASE)
_WHOLE_GROUP = re.compile(r"(.+?)\s*\(all [0-9]+\)", re.IGNORECASE)
_ID = re.compile(r"\*?[0-9a-f]{10}")
_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
UNLISTED = Option("Someone else…", "*unlisted")
"""A player's choice in any list of targets."""


class NoMatch(Refusal):
    """Nobody whom the caller knows of has that name."""

    def __init__(self, refusal: Refusal, typed: str) -> None:
        super().__init__(str(refusal))
        self.typed = typed


def known(turn: Turn, kind: type[C]) -> list[C]:
    """Player characters first, then the NPCs, newest first, but each group in its order."""
    seen = [c for c in turn.characters(kind) if turn.is_gm or not c.hidden]
    bands = groups.gathered(c for c in reversed(seen) if not c.seat)
    return [c for c in seen if c.seat] + [c for band in bands for c in band]


def everyone(turn: Turn) -> list[Character]:
    """Player characters first, then the NPCs, hidden or not."""
    return sorted(turn.characters(Character), key=lambda c: not c.seat)


def team(turn: Turn, kind: type[C]) -> list[C]:
    return [c for c in turn.characters(kind) if c.seat]


def require_team(turn: Turn, kind: type[C]) -> list[C]:
    if everyone := team(turn, kind):
        return everyone
    raise Refusal("Nobody has joined yet. Players use /join.")


def find(turn: Turn, typed: str, kind: type[C]) -> C:
    """The character meant by an id, a name with or without its suffix, a prefix or a mention."""
    cast = known(turn, kind)
    typed, what, whole = typed.strip(), "character", typed.strip()
    if (apart := _TOLD_APART.fullmatch(typed)) and not any(c.name == typed for c in cast):
        typed, cast = apart[1], [c for c in cast if bool(c.seat) == (fold(apart[2]) == "player")]
        what = "player's character" if fold(apart[2]) == "player" else "NPC"
    if mention := _MENTION.fullmatch(typed):
        seat = turn.game.seat_of(int(mention[1]))
        if found := [c for c in cast if seat and c.seat == seat.id]:
            return found[0]
        raise Refusal("That person has no character in this game.")
    found = (
        [c for c in cast if c.id == typed]
        or [c for c in cast if fold(typed) in (fold(c.name), fold(str(c)))]
        or groups.with_numbers(typed, cast)
        or candidates(typed, _outside_its_group(typed, cast), lambda c: (c.name, str(c)))
        # An earlier clone's name, or one from before a promotion, still finds them.
        or [c for c in cast if _is_former_name(typed, c)]
        or (candidates(typed[1:], cast, lambda c: [c.name]) if typed.startswith("@") else [])
    )
    if not found and _ID.fullmatch(typed):
        raise Refusal("That character is no longer in the game.")
    if found[1:] and groups.is_a_range(typed):
        raise Refusal(f"{quoted(typed)} could be {listed(found)}. Name just one.")
    if any(c.seat and fold(c.name) == fold(typed) for c in found):
        found += [npc for npc in groups.members(typed, cast) if npc not in found]
    if shared := sharing_a_name(found):
        names = (told_apart(c) if c in shared else c for c in found)
        raise Refusal(f"{quoted(typed)} could be {listed(names)}. Type one of those in full.")
    try:
        return only(typed, found, [c.name for c in cast], what)
    except Refusal as refusal:
        raise refusal if found or not whole else NoMatch(refusal, whole) from None


def _outside_its_group(typed: str, cast: list[C]) -> list[C]:
    """Once Guard 1 has gone, that name is not the start of Guard 10."""
    stem, number = groups.split(typed)
    others = {c.id for c in groups.members(stem, cast)} if number else set()
    return [c for c in cast if c.id not in others]


def is_reference(typed: str) -> bool:
    """Whether it is an id or a mention, and so no name."""
    return bool(_ID.fullmatch(typed.strip()) or _MENTION.fullmatch(typed.strip()))


def told_apart(character: Character) -> str:
    """A name that `find` reads even if a player and an NPC share it."""
    return f"{character} ({'player' if character.seat else 'NPC'})"


def sharing_a_name(among: list[C]) -> list[C]:
    """Each player and NPC who have one name, but for the NPC's number."""
    stems = {c.id: fold(c.name if c.seat else groups.split(c.name)[0]) for c in among}
    players, npcs = ({stems[c.id] for c in among if bool(c.seat) == kind} for kind in (True, False))
    return [c for c in among if stems[c.id] in players & npcs]


def untagged(typed: str) -> tuple[str, str]:
    """The name in `Ann (NPC)`, and then `npc`, `player` or nothing."""
    apart = _TOLD_APART.fullmatch(typed.strip())
    return (apart[1], fold(apart[2])) if apart else (typed, "")


def _is_former_name(typed: str, character: Character) -> bool:
    full = split_name(typed)
    sector_fits = fold(full.sector) in ("", fold(character.sector))
    return bool(full.clearance) and fold(full.name) == fold(character.name) and sector_fits


def group_named(turn: Turn, typed: str, kind: type[C]) -> list[C]:
    """The members that the caller knows of, by the bare name, its plural, a prefix or a range."""
    cast, typed = known(turn, kind), typed.strip()
    if starred := [c for c in cast if f"*{c.id}" == typed and not c.seat]:
        return groups.members(groups.split(starred[0].name)[0], cast)
    if whole := _WHOLE_GROUP.fullmatch(typed):
        return groups.members(whole[1], cast)
    if any(c.seat and fold(c.name) == fold(typed) for c in cast):
        return []
    if found := groups.members(typed, cast):
        return found
    if groups.is_a_range(typed) and not any(fold(typed) == fold(str(c)) for c in cast):
        return groups.with_numbers(typed, cast)
    if near := candidates(typed, cast, lambda c: (c.name, str(c))):
        group = groups.members(groups.split(near[0].name)[0], cast)
        is_one_stem = groups.key(groups.split(near[0].name)[0]).startswith(fold(typed))
        return group if is_one_stem and len(group) == len(near) else []
    return groups.members(fold(typed).removesuffix("s"), cast)


def means_team(turn: Turn, typed: str) -> bool:
    is_a_name = any(fold(c.name) == fold(typed) for c in known(turn, Character))
    return fold(typed) in ("", *EVERYONE) and not is_a_name


def spelt_out(turn: Turn, written: Iterable[str]) -> list[str]:
    """The parts of a list, each with its own name: `Guard 1, 3` is `Guard 1` and `Guard 3`."""
    names, whole = {fold(c.name) for c in known(turn, Character)}, [""]
    for part in filter(str.strip, written):
        whole.append(part if fold(part) in names else groups.continued(whole[-1], part))
    return whole[1:]


def parts(turn: Turn, typed: str) -> list[str]:
    """The names in a list with commas or "and"."""
    text = _MENTION.sub(r",\g<0>,", typed[:2000])
    if not any(_AND.search(c.name) for c in known(turn, Character)):
        text = _AND.sub(",", text)
    return spelt_out(turn, text.split(","))


def find_many(turn: Turn, typed: str, kind: type[C], *, in_sight: bool = False) -> list[C]:
    """One name or group, several with commas or "and", or the whole team.

    With `in_sight`, a group that the table knows does not stand for its hidden members.
    """
    if means_team(turn, typed):
        return require_team(turn, kind)
    found: list[C] = []
    for part in parts(turn, typed) or [typed]:
        group = group_named(turn, part, kind) or [find(turn, part, kind)]
        found += groups.in_sight(group) if in_sight else group
    return list({c.id: c for c in found}.values())


def is_several(turn: Turn, typed: str) -> bool:
    """A list or a group, even one that has dwindled to a single member."""
    group = group_named(turn, typed, Character)
    is_plain_name = len(group) == 1 and fold(group[0].name).startswith(fold(typed))
    return len(parts(turn, typed)) > 1 or (bool(group) and not is_plain_name)


def own(turn: Turn, kind: type[C]) -> C | None:
    seat = turn.seat
    return next((c for c in turn.characters(kind) if seat and c.seat == seat.id), None)


def played_by_gm(turn: Turn, kind: type[C]) -> list[C]:
    """The GM's own character, and those of seats that nobody sits in."""
    seats = turn.game.seats
    return [
        c for c in team(turn, kind) if c.seat and (c.seat == turn.game.gm or not seats[c.seat].user)
    ]


def controls(turn: Turn, character_id: str) -> bool:
    mine = own(turn, Character)
    return turn.is_gm or (mine is not None and mine.id == character_id)


def playing(turn: Turn, actor: str, kind: type[C]) -> C:
    """The character that the caller speaks for: their own, or the GM's `actor`."""
    mine = own(turn, kind)
    if actor and turn.is_gm:
        return find(turn, actor, kind)
    if actor and not (mine and actor == mine.id):
        raise Refusal("Only the GM may use the actor option. Leave it out to act as yourself.")
    if mine:
        return mine
    if turn.is_gm:
        raise Refusal("Say who acts with the actor option, or /join to have a character too.")
    raise Refusal("You have no character. Use /join.")


def acting(turn: Turn, actor: str, kind: type[C]) -> C:
    """Like `playing`, for something that the character must be fit to do."""
    character = playing(turn, actor, kind)
    if character.out_of_clones and character.seat:
        raise Refusal(f"{character} is dead and out of clones. Ask the GM for more, or /join anew.")
    if character.unable:
        raise Refusal(f"{character} is {character.unable} and cannot act until the GM steps in.")
    return character


def target(turn: Turn, typed: str, actor: Character, kind: type[C]) -> C:
    character = find(turn, typed, kind)
    if character.id == actor.id:
        raise Refusal("Choose someone other than yourself. The Computer still has uses for you.")
    if character.dead:
        raise Refusal(f"{character} is already dead. Choose someone else, or await the next clone.")
    return character


def choices(characters: Iterable[Character | Who]) -> tuple[Option, ...]:
    return tuple(Option(str(character), character.id) for character in characters)


def group_choices(characters: Iterable[Character]) -> tuple[Option, ...]:
    found = [group for group in groups.gathered(characters) if len(group) > 1]
    return tuple(Option(groups.label(group), groups.reference(group)) for group in found)


def targets(turn: Turn, actor: Character) -> tuple[Option, ...]:
    """A player's may be empty, as the engine adds `UNLISTED` to it."""
    others = [c for c in known(turn, Character) if c.id != actor.id and not c.dead]
    if turn.is_gm and not others:
        raise Refusal("There is nobody else here yet.")
    return choices(others)
