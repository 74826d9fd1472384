"""Dealing a hand, choosing among its offers, and what each viewer knows of a citizen."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.base.action import Action, Role
from rules.base.replies import Refusal, Reply
from rules.base.values import Who, Words
from rules.characters.npcs import CreateNpc
from rules.kernel import cast, kit
from rules.kernel.character import Character
from rules.kernel.dice import deal
from rules.kernel.events import GmEvent, PlayerEvent
from rules.kernel.turn import Turn
from rules.reading.names import choose, fold
from rules.reading.pack.schema import PreparedNpc
from rules.system214.state import DECK_NAMES, DECKS, POOLS, Citizen, Deck, Evidence, Face, Trial

_OFFERED = 3


class Hand(PlayerEvent, frozen=True):
    lasting = True
    who: Who
    clones: int
    power: int
    access: int
    cards: Mapping[Deck, Face]
    offers: Mapping[Deck, tuple[Face, ...]] = {}
    tapped: tuple[Deck, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    gear: tuple[str, ...] = ()
    tic: Words | None = None
    background: Words | None = None
    unable: str | None = None


class CitizenProfile(GmEvent, frozen=True):
    lasting = True
    character: Citizen


def as_citizen(character: Character) -> Citizen:
    assert isinstance(character, Citizen)
    return character


def deck(turn: Turn, name: Deck) -> list[Face]:
    cards: Mapping[str, tuple[str, ...]] = getattr(turn.pack, f"{name}_cards")
    return [Face(title, facets) for title, facets in cards.items()]


def full_pools(turn: Turn) -> dict[str, int]:
    settings, house = turn.settings, turn.pack.house
    return {
        "power": house.power if settings.power is None else settings.power,
        "access": house.access if settings.access is None else settings.access,
    }


def create(turn: Turn, blank: Character, previous: Character | None) -> Character:
    """The first card of each offer is in hand, so that nobody has to choose before playing."""
    offers = {name: tuple(deal(turn.dice, deck(turn, name), _OFFERED)) for name in DECKS}
    hand = {name: faces[0] for name, faces in offers.items()}
    return Citizen(**{**blank.common_fields(), **full_pools(turn)}, hand=hand, offers=offers)


def create_npc(turn: Turn, blank: Character, order: CreateNpc) -> Character:
    if order.skills is not None or order.ranks or order.weapon or order.armour:
        raise Refusal(
            "A 214 NPC has only Power and Access, which have options of their own. Leave out "
            "skills, ranks, weapon and armour."
        )
    if isinstance(blank, Citizen):
        given = {pool: order.given(pool, PreparedNpc()) for pool in POOLS}
        return replace(blank, **{pool: n for pool, n in given.items() if n is not None})
    house = turn.pack.house
    power, access = (
        order.figure(turn, "power", house.power),
        order.figure(turn, "access", house.access),
    )
    return Citizen(**blank.common_fields(), power=power, access=access)


def sheet(turn: Turn, character: Character) -> PlayerEvent:
    c = as_citizen(character)
    gear = kit.labels(kit.piles(c.gear))
    return Hand(
        c.who,
        c.clones,
        c.power,
        c.access,
        c.hand,
        c.offers,
        c.tapped,
        c.evidence,
        gear,
        c.tic,
        c.background,
        unable="fallen" if c.dead else None,
    )


def profile(turn: Turn, character: Character) -> GmEvent:
    return CitizenProfile(as_citizen(character))


def public_facts(character: Character) -> tuple[str, ...]:
    c = as_citizen(character)
    return (f"Power {c.power}", f"Access {c.access}", *(["Fallen"] if c.dead else []))


def secrets(character: Character) -> dict[str, str]:
    hand = as_citizen(character).hand
    order: tuple[Deck, ...] = ("affiliation", "mutation", "workers")
    return {DECK_NAMES[name]: hand[name].name for name in order if name in hand}


def patron(character: Character) -> str:
    affiliation = as_citizen(character).hand.get("affiliation")
    return affiliation.name if affiliation else ""


def _has_committed(turn: Turn, citizen: Citizen) -> bool:
    under_way = [c for trial in turn.open_items(Trial).values() for c in trial.challenges]
    sealed = turn.play.round.sealed if turn.play.round else {}
    return citizen.id in sealed or any(c.who.id == citizen.id and not c.outcome for c in under_way)


class ChooseCard(Action, frozen=True):
    role = Role.SEATED
    system = "214"
    deck: Deck
    index: int

    def apply(self, turn: Turn) -> Reply:
        citizen = cast.playing(turn, "", Citizen)
        offered = citizen.offers.get(self.deck, ())
        if not 0 <= self.index < len(offered):
            raise Refusal(
                "Your hand was settled by your first challenge. Only the GM can change it."
            )
        if _has_committed(turn, citizen):
            raise Refusal("Your first challenge is under way, so your hand can no longer change.")
        if citizen.hand[self.deck] != offered[self.index]:
            citizen = turn.change(citizen, hand={**citizen.hand, self.deck: offered[self.index]})
            turn.report(profile(turn, citizen), f"hand/{citizen.id}")
            turn.did("a choice of card by", citizen.who)
        return sheet(turn, citizen)


def parse_decks(typed: str) -> tuple[str, ...]:
    """Read `none`, `all`, or any of the decks' names."""
    text = fold(typed)
    if text in ("", "none", "no"):
        return ()
    if text == "all":
        return DECKS
    for filler in ("secret ", "loyal ", " and ", ",", "+", "&"):
        text = text.replace(filler, " ")
    chosen = {choose(word, DECKS, "card") for word in text.split()}
    return tuple(name for name in DECKS if name in chosen)
