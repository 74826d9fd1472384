"""The GM's one card for a round or a group."""

import pytest
from msgspec.structs import replace

from bot.cards.card import CARD_CHARACTERS, fits, of_entry
from rules.admin.undo import Undo
from rules.base.values import Who, Words
from rules.characters.clones import CloneDecision, Death
from rules.characters.editing import Impose
from rules.characters.npcs import CreateNpc
from rules.kernel.events import GM, Entry, Mark
from rules.kernel.settings import Chip
from rules.scenes.conflict import Attack
from rules.scenes.rounds import OpenRound
from rules.seats.leaving import Leave, Remove
from rules.system214.aftermath import RewardHeld, RulingAsked
from rules.system214.calls import CloseStage
from rules.system214.challenges import MakeChallenge
from rules.system214.group_reports import GroupReport
from rules.system214.rulings import GiveRuling, Reprimanded, RuleOnAll
from rules.system214.state import DECKS, Challenge, Trial
from tests.direct import ANN, BOB, CY, GWEN
from tests.played import system214

TEAM = ("Ann", "Bob", "Cy", "Dee", "Eve")


async def play_out(table):
    """Whoever can help or pay does, and each helper takes evidence or a benny."""
    for label in ("Help: Power", "Pay: Access"):
        for player in (*table.players, *table.players):
            if player.can_press(label, table.room.public[-1]):
                await player.press(label, table.room.public[-1])
        await table.wait(21)
    for player, label in zip(table.players, ("Evidence", "Benny") * 3, strict=False):
        if "The spoils" in player.dms[-1].text:
            await player.press(label, player.dms[-1])


async def test_five_against_twenty_is_one_dm_and_two_public_cards(table):
    await table.start("214", TEAM)
    gm = table.gm
    await gm.do("character npc", name="Guard", count=20, reveal=True)
    for seed, window in enumerate((10, 0, 10)):
        await table.configure(window=window)
        table.dice.random.seed(seed)
        if seed == 2:
            table.dice.d6(*(3, 4) * 25)
        dms, public = len(gm.dms), len(table.room.public)
        await gm.press("All fire", await gm.do("round"))
        for number, player in enumerate(table.players, start=1):
            cards = DECKS[seed]
            await player.do("attack", target=f"Guard {number}", cards=cards, excuse="It slipped")
        await table.wait(window + 1)
        await play_out(table)
        assert not (await table.game()).play.timers
        assert len(gm.dms) - dms == 1
        assert len(table.room.public) - public <= 2
        assert "Guard 1\N{EN DASH}20 attack" in table.last
        assert "It slipped" in table.gm_last
        assert "⚖️" in table.gm_last
        while seed < 2 and gm.can_press("Nothing more", gm.dms[-1]):
            await gm.press("Nothing more", gm.dms[-1])
    pushes = [
        request.json.get("content")
        for request in table.env.http_requests
        if request.json and "content" in request.json
    ]
    assert any("rulings for you" in (push or "") for push in pushes)
    assert "25 to decide" in (await gm.do("screen")).text
    assert "each hit cost the team" in (await gm.do("inbox")).text

    await table.room.restart()
    report, public = gm.dms[-1], len(table.room.public)
    assert "A clone: 5 players" in report.buttons
    await gm.press("A clone", report)
    assert len(table.room.public) == public + 1
    assert gm.dms[-1].message.id == report.message.id
    assert sum(label.startswith("Next clone") for label in report.buttons) == 5
    assert "cost the team" not in report.text
    await gm.press("Next clone: Bob", report)
    assert "Bob-R-ZAP-2 has arrived" in table.last
    assert not gm.can_press("Next clone: Bob", report)
    for _ in range(2):
        await gm.press("Undo it", await gm.do("undo"))
    assert "cost the team" in report.text
    assert not gm.can_press("Next clone", report)


async def test_a_fall_by_a_benny_brings_the_card_back_with_a_sound(t214):
    gm, ann = t214.gm, t214.ann
    await t214.set("Bob", Power=1)
    await t214.configure(window=0)
    dms = len(gm.dms)
    t214.dice.d6(3, 4)
    t214.dice.chip("1 Power")
    await gm.do("round")
    await ann.do("challenge", goal="Duck", cards="none")
    await gm.press("Close")
    await t214.wait(200)
    before = gm.dms[-1].message.id
    await ann.fill(
        await ann.press("Benny: give or wound", ann.dms[-1]), target="Bob", effect="Take"
    )
    assert "Do they fall?" in t214.gm_last
    assert t214.notified(gm)
    assert gm.dms[-1].message.id != before
    await gm.press("They fall")
    await gm.press("Next clone")
    assert len(gm.dms) - dms == 1
    assert "Nothing waits" in (await gm.do("screen")).text


async def test_rulings_and_bennies_are_settled_together_or_one_by_one(t214):
    gm = t214.gm
    await t214.configure(window=10)
    await gm.do("character npc", name="Guard", count=6, reveal=True)
    await gm.do("attack", actor="Guard", target="Ann, Bob")
    await gm.fill(await gm.choose("Stakes for", "Guard 1\N{EN DASH}6"), stakes="Their jobs")
    await gm.choose("No roll for", "Guard 6")
    assert "At stake: Their jobs" in t214.last
    assert "No roll: #6" in t214.gm_last
    t214.dice.d6(*(3, 4) * 3, 1, 1, 1, 1)
    for chip in ("1 Power",) * 3 + ("2 Access",) * 2:
        t214.dice.chip(chip)
    await gm.press("Roll now", gm.dms[-1])
    report = gm.dms[-1]
    assert "Ann-R-ZAP-1 ×2, by Guard 1, 3" in report.text
    assert "Your bennies: 2 Access ×2" in report.text
    assert "🎲 1 + 1 = 2" in (await gm.press("Show all", report)).text

    step = await gm.press("Skip", await gm.press("One by one", report))
    assert "has hit Bob" in step.text
    step = await gm.press("-1 Access", step)
    assert "2 left" in step.text
    await t214.set("Ann", Power=2)
    stale = t214.stale(report)
    await gm.press("-1 Power", report)
    assert "Ann-R-ZAP-1 loses 2 Power, and now has 0" in t214.last
    await t214.refused(stale.press(gm, "A clone"), "ruled on that already")
    await gm.press("They stand", report)
    assert "Nothing waits" in (await gm.do("screen")).text

    await gm.do("character remove", who="Guard 1")
    assert "NPCs with one: Guard 2\N{EN DASH}3" in report.text
    await gm.press("NPCs keep", report)
    assert await t214.pools("Guard 2") == (4, 3)
    await gm.fill(await gm.choose("Play a benny", "Yours", report), target="Cy", effect="Take")
    assert await t214.pools("Cy") == (3, 1)
    assert "Your bennies: 2 Access\n" in report.text
    await gm.do("scene", location="Vats")
    assert "Your bennies" not in report.text


def test_a_tap_settles_no_hit_that_the_card_did_not_show_and_none_on_the_removed():
    game = system214()
    game.gm(CreateNpc("Guard", count=2, reveal=True))
    game.gm(CreateNpc("Rat", count=2, reveal=True))
    game.dice.d6(3, 4, 3, 4)
    game.gm(Attack("Rat", actor="Guard"))
    ref = game.last(GroupReport).ref
    game.gm(RuleOnAll(ref, "npcs hit", "power", shown=1))
    (left,) = game.last(GroupReport).open_rulings
    game.gm(Remove(left.who.id))
    assert not game.last(GroupReport).waiting
    game.refuses(GWEN, RuleOnAll(ref, "npcs hit", "clone", shown=2), "already")
    game.gm(game.gm(Undo()).offers[0].action)
    assert game.allows(GWEN, RuleOnAll(ref, "npcs hit", "clone", shown=2))


def test_the_last_of_a_line_has_a_card_of_its_own_and_the_dead_hold_up_no_reprimand():
    game = system214()
    game.set("Ann", clones=1)
    game.gm(CreateNpc("Guard", count=2, reveal=True))
    game.dice.d6(3, 4, 3, 4)
    game.gm(Attack("Ann, Bob", actor="Guard"))
    game.gm(RuleOnAll(game.last(GroupReport).ref, "team hit", "clone", shown=2))
    assert [each.who.name for each in game.all(CloneDecision)] == ["Ann"]
    assert game.last(GroupReport).fallen == (game["Bob"].who,)
    assert game.last(Death).cause == "Fallen"
    game.act(BOB, Leave())
    assert not game.last(GroupReport).waiting

    game = system214()
    game.gm(OpenRound())
    for player in (ANN, BOB, CY):
        game.dice.d6(1, 1)
        game.act(player, MakeChallenge(goal="Duck", cards="workers"))
    for _ in range(2):
        game.wait(60)
    game.gm(Impose("Ann", "Fallen"))
    game.gm(RuleOnAll(game.last(GroupReport).ref, "reprimand", "access", shown=3))
    assert [game[name].access for name in ("Ann", "Bob", "Cy")] == [3, 2, 2]
    assert not game.last(GroupReport).open_rulings
    assert (game.last(Mark).kind, game.last(Mark).what) == (
        "reprimand",
        game["Cy"].hand["workers"].name,
    )
    assert game.last(Reprimanded) == Reprimanded(game["Cy"].who, fined=True)


def test_a_ruling_is_given_once_and_only_to_its_own_row():
    game = system214()
    game.gm(CreateNpc("Guard", count=4, reveal=True))
    game.gm(CreateNpc("Rat", reveal=True))
    game.dice.d6(*(3, 4) * 4)
    game.gm(Attack("Ann, Bob, Cy, Rat", actor="Guard"))
    report = game.last(GroupReport)
    by_name = {asked.who.name: asked.ref for asked in report.rulings}
    ann, bob, cy = (GiveRuling(by_name[n], "power", report.ref) for n in ("Ann", "Bob", "Cy"))
    game.gm(RuleOnAll(report.ref, "npcs hit", "nothing", shown=4))
    game.refuses(GWEN, replace(bob, choice="reprimand"), "already")
    assert game.gm(bob).asked.who.name == "Cy"
    game.gm(Impose("Cy", "Fallen"))
    for stale, cause in ((bob, "ruled on that already"), (cy, "is gone")):
        refusal = game.attempt(GWEN, stale)[0].reply
        assert cause in refusal.text
        assert game.gm(refusal.offers[0].action).asked.who.name == "Ann"
    assert game.gm(ann).text == "No ruling is left."
    assert [game[name].power for name in ("Ann", "Bob")] == [2, 2]
    assert "reprimand" not in game.dossier("Ann")

    game.set("Ann, Bob", power=1)
    game.dice.d6(*(3, 4) * 4)
    game.gm(Attack("Ann, Bob", actor="Guard"))
    game.gm(RuleOnAll(game.last(GroupReport).ref, "team hit", "power", shown=4))
    falls = [(asked.question, asked.who.name) for asked in game.last(GroupReport).open_rulings]
    assert falls == [("fall", "Ann"), ("fall", "Bob")]


def test_a_trial_begun_by_an_earlier_release_keeps_its_own_cards():
    game = system214(window=10)
    game.gm(CreateNpc("Guard", count=2, reveal=True))
    game.gm(Attack("Ann", actor="Guard"))
    ((ref, trial),) = [each for each in game.game.play.open.items() if isinstance(each[1], Trial)]
    old = replace(trial, challenges=tuple(replace(c, group="") for c in trial.challenges))
    game.game = replace(game.game, play=replace(game.game.play, open={ref: old}))
    game.dice.d6(3, 4, 3, 4)
    game.gm(CloseStage(ref, "window"))
    assert len(game.all(RulingAsked)) == 2


@pytest.mark.parametrize("dice", [None, (3, 4)])
def test_the_largest_card_fits_with_every_control(dice):
    long, cards = Words("*" * 300), {deck: "*" * 39 + deck[0] for deck in DECKS}
    everyone = [Who(f"{n:010}", "*" * 30 + f"x{n}") for n in range(32)]
    report = GroupReport(
        "a" * 10,
        challenges=tuple(
            Challenge(w.id, w, long, cards, long, long, "attack", everyone[0], dice=dice)
            for w in everyone
        ),
        rulings=tuple(
            RulingAsked(w.id, question, w, w, tuple(cards.values()))
            for w in everyone
            for question in ("attack", "fall", "reprimand")
        ),
        bennies=tuple(RewardHeld(w.id, w, w, Chip(1, "power")) for w in everyone),
        npcs=tuple(w.id for w in everyone[12:]),
        fallen=tuple(everyone[:12]),
    )
    assert fits([of_entry(Entry(0, 0, GM, "group/a", report))], CARD_CHARACTERS, 38)
