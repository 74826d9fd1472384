"""Area damage against an independent enumeration, and the largest rounds on their cards."""

from itertools import product

import pytest
from msgspec.structs import replace

from bot import components
from bot.cards import messages
from bot.cards.card import CARD_COMPONENTS, fits, of_entry, render
from bot.files.transcript import without_markup
from rules.admin.settings import Configure
from rules.characters.npcs import CreateNpc
from rules.kernel.events import GM, TABLE, Mark
from rules.kernel.turn import Caller
from rules.scenes.all_fire import AllFire
from rules.scenes.conflict import Attack
from rules.scenes.rounds import OpenRound
from rules.system214.challenges import MakeChallenge
from rules.things.giving import Give
from rules.xp.verdicts import Amend, Announce
from tests import limits, monkey
from tests.direct import GWEN, Direct

LETTERS = "OSWMDKV"
WORN = {
    "Bare": {},
    "Foil": {"energy": 1},
    "Vest": {"impact": 3},
    "Hull": {"energy": 2, "impact": 2},
}


def by_counting(code, margin, armour, errata):
    """One step at a time, with none of the rules' own arithmetic."""
    step, ceiling = LETTERS.index(code[0]) - (armour if errata else 0), LETTERS.index(code[-1])
    while margin >= int(code[1]):
        step, margin = step + 1, margin - int(code[1])
    step = min(step, ceiling)
    for _ in range(0 if errata else armour):
        step -= 1
    return max(step, 0)


@pytest.mark.parametrize("errata", [False, True])
def test_each_target_of_a_blast_meets_the_one_die_with_their_own_armour(errata):
    direct = Direct(players=())
    direct.act(GWEN, Configure("window", "0"))
    if errata:
        direct.act(GWEN, Configure("armour", "errata"))
    direct.act(GWEN, CreateNpc("Bomber", skills=14, reveal=True))
    for name, armour in zip(WORN, ("", "E1", "I3", "2"), strict=True):
        direct.act(GWEN, CreateNpc(name, armour=armour, reveal=True))
    start = direct.game.play
    for code, kind, die in product(("W3K", "S2M", "V1V"), ("energy", "impact"), range(1, 21)):
        direct.game = replace(direct.game, play=start)
        direct.dice.d20(die)
        direct.act(GWEN, Attack(", ".join(WORN), f"{code} {kind} area", actor="Bomber"))
        assert [direct.character(name).harm for name in WORN] == [
            by_counting(code, 14 - die, worn.get(kind, 0), errata) if die <= 14 else 0
            for worn in WORN.values()
        ], (code, kind, die)
    assert set(direct.dice.thrown) == {20}
    assert len(direct.dice.thrown) == 120


TEAM = [Caller(100 + n, f"{letter}{'_' * 19}") for n, letter in enumerate("ABCDEFGHJKLM")]


def drawn(outcome, audience):
    """The cards of an action, each checked to be sent whole."""
    shown = [
        of_entry(entry)
        for entry in outcome.entries
        if entry.audience == audience and not isinstance(entry.event, Mark)
    ]
    for card in shown:
        assert fits([card, messages.postmark("_" * 200)], components=CARD_COMPONENTS + 1)
        assert limits.message_faults(components.message([card], "g")) == []
    return shown


def text_of(card):
    return without_markup("\n".join(part for part in card.parts if isinstance(part, str)))


def read_through(direct, reader, card):
    (button,) = (b for b in monkey.buttons_on([card]) if b.label == "Show all")
    return text_of(render(direct.act(reader, button.action).reply).whole)


def test_twenty_guards_and_five_players_fit_whole_on_one_card_each():
    team = [Caller(100 + n, name) for n, name in enumerate(["Ann", "Bob", "Cy", "Dee", "Eve"])]
    direct = Direct(players=team)
    direct.act(GWEN, CreateNpc("IntSec trooper", reveal=True, count=20))
    direct.act(GWEN, OpenRound())
    direct.act(GWEN, AllFire(direct.game.play.round.ref))
    for player in team:
        closed = direct.act(player, Attack("IntSec trooper"))
    (report,) = drawn(closed, GM)
    assert all(f"#{number} → " in text_of(report) for number in range(1, 21))
    assert text_of(report).count("margin") == 25
    public = drawn(direct.act(GWEN, Announce(direct.game.play.round.ref + "r")), TABLE)[0]
    assert text_of(public).count("IntSec trooper 1\N{EN DASH}20 attack") == 1
    assert list(monkey.buttons_on([public])) == []


def crowded(system):
    direct = Direct(system, players=TEAM)
    names = [f"{letter}x{'_' * 31}" for letter in "ABCDEFGHJKLMNPQRSTUV"]
    for name in names:
        direct.act(GWEN, CreateNpc(name, reveal=True))
    direct.act(GWEN, OpenRound())
    return direct, names


def test_the_largest_xp_round_loses_nothing():
    direct, names = crowded("xp")
    direct.act(GWEN, Give("everyone", "_" * 40, weapon="S9W area"))
    direct.act(GWEN, AllFire(direct.game.play.round.ref))
    for player in TEAM:
        closed = direct.act(player, Attack(", ".join(names), "_" * 40))
    ref, (report,) = direct.game.play.round.ref + "r", drawn(closed, GM)
    assert read_through(direct, GWEN, report).count("margin") == 32
    lists = direct.act(GWEN, Amend(ref)).reply.fields[:2]
    assert [len(field.options) for field in lists] == [25, 7]
    direct.act(GWEN, Amend(ref, outcome="remove", later=lists[1].options[-1].value))
    public = drawn(direct.act(GWEN, Announce(ref)), TABLE)[0]
    whole = read_through(direct, TEAM[0], public)
    assert (whole.count(" attacks "), "margin" in whole) == (31, False)


def test_the_largest_214_round_loses_nothing():
    direct, names = crowded("214")
    direct.act(GWEN, MakeChallenge("_" * 300, actor=", ".join(names)))
    for player in TEAM:
        closed = direct.act(player, Attack(names[0], "_" * 300, cards="none"))
    assert read_through(direct, TEAM[0], drawn(closed, TABLE)[-1]).count("_" * 300) == 32
