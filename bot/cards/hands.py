"""214 characters, and their odds."""

from collections.abc import Mapping

from bot.cards.card import COMPUTER, IN_PLACE, Button, Card, Menu, card, fullest, render
from bot.cards.people import gear_line, gm_buttons, standing
from bot.cards.screen import summary
from bot.cards.text import bar, colour, commas, counted, dotted, labelled, plain, small
from rules.system214.calls import Odds214
from rules.system214.challenges import MakeChallenge
from rules.system214.hands import ChooseCard, CitizenProfile, Hand
from rules.system214.state import DECK_NAMES, Deck, Evidence, Face
from rules.system214.upkeep import PoolsRefilled
from rules.table.conflict import AccuseForm, AttackForm
from rules.table.mail import Inbox
from rules.table.notes import NoteForm


def _cards(hand: Mapping[Deck, Face], tapped: tuple[Deck, ...]) -> list[str]:
    return [
        dotted(f"**{plain(face.name)}**", DECK_NAMES[deck], "💤 tapped" if deck in tapped else "")
        + f"\n{small(commas(face.facets))}"
        for deck, face in hand.items()
    ]


def _evidence(pieces: tuple[Evidence, ...]) -> str:
    return labelled("Evidence", commas(f"{piece.card} ({piece.against.name})" for piece in pieces))


@render.register
def _hand(hand: Hand) -> Card:
    choices = [
        Menu(
            f"Change your {DECK_NAMES[deck]}…",
            [
                Button(
                    f"{face.name}: {', '.join(face.facets)}",
                    ChooseCard(deck, index),
                    origin=IN_PLACE,
                )
                for index, face in enumerate(faces)
            ],
        )
        for deck, faces in hand.offers.items()
    ]
    return card(
        f"### {plain(hand.who)}",
        dotted(
            f"**Power {hand.power}**",
            f"**Access {hand.access}**",
            f"clone {hand.who.clone} of {hand.clones}",
        ),
        labelled("Gear", commas(hand.gear)),
        "### Your secret cards",
        *_cards(hand.cards, hand.tapped),
        _evidence(hand.evidence),
        "Play these, or swap any of them until your first challenge." if choices else "",
        *choices,
        [
            Button("Challenge", MakeChallenge(), "primary"),
            Button("Attack", AttackForm()),
            Button("Accuse", AccuseForm()),
            Button("Note", NoteForm()),
            Button("Inbox", Inbox()),
        ],
        colour=colour(hand.who),
    )


@render.register
def _profile(profile: CitizenProfile) -> Card:
    c = profile.character
    return fullest(
        card(
            f"### {plain(c)}",
            dotted(f"**Power {c.power}**", f"**Access {c.access}**", standing(c)),
            *_cards(c.hand, c.tapped),
            _evidence(c.evidence),
            labelled("Gear", "; ".join(gear_line(item, most) for item in c.gear)),
            gm_buttons(c),
            colour=colour(c.who),
            notify=False,
        )
        for most in (300, 60, 0)
    )


@summary.register
def _summary(profile: CitizenProfile, detail: int) -> list[str]:
    c = profile.character
    cards = [
        plain(face.name) + (" (tapped)" if deck in c.tapped else "")
        for deck, face in c.hand.items()
    ]
    return [
        standing(c),
        dotted(f"**Power {c.power}**", f"**Access {c.access}**", *cards),
        _evidence(c.evidence) if detail else "",
        small("; ".join(gear_line(item, 60) for item in c.gear) if detail > 1 else ""),
    ]


@render.register
def _refilled(event: PoolsRefilled) -> Card:
    pools = f"Power {event.power} and Access {event.access}"
    return card(f"**A new mission.** Everyone has {pools}, and all cards untap.", colour=COMPUTER)


@render.register
def _odds(odds: Odds214) -> Card:
    lines = []
    for cards, gaps in enumerate(odds.by_cards):
        lines.append(f"{bar(gaps[0], 36)} with {counted(cards, 'card')}: {gaps[0]} in 36")
        lines.append(
            small(dotted(*(f"{gap} short: {rolls}" for gap, rolls in gaps.items() if gap)))
        )
    return card("**The chance of a 7, before anyone pays**", *lines)
