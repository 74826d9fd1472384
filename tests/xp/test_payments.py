"""Paying and bribing."""

import pytest
from msgspec.structs import replace

from rules.admin.undo import Correction, Undo
from rules.characters.awards import Award
from rules.characters.editing import Impose
from rules.characters.npcs import CreateNpc
from rules.kernel.events import Mark
from rules.reading.numbers import read_credits
from rules.scenes.scenes import SetScene
from rules.seats.leaving import Remove
from rules.xp.payments import (
    AnswerBribe,
    CreditsPassed,
    CreditsSlipped,
    Pay,
    PaymentReport,
    SpeakToBriber,
)
from rules.xp.state import LARGEST_PURSE
from tests import played
from tests.direct import ANN, BOB, GWEN


async def purses(table):
    return {c.name: c.credits for c in (await table.game()).play.characters.values()}


async def pay(person, menu, target, amount, how, reason=""):
    form = await person.press("Pay", menu)
    return await person.fill(form, target=target, amount=amount, reason=reason, secret=how)


async def test_a_player_pays_a_teammate_openly_or_in_secret(xp):
    before, dms = xp.ann.interactions, (len(xp.gm.dms), len(xp.bob.dms))
    menu = await xp.ann.press("Act")
    paid = await pay(xp.ann, menu, "Bob", "100 cr", "Openly", "My share")
    assert xp.ann.interactions - before == 3
    assert "900 left" in paid.text
    assert xp.last == "💳 Ann-R-ZAP-1 pays 100 credits to Bob-R-ZAP-1.\n“My share”"
    assert (len(xp.gm.dms), len(xp.bob.dms)) == dms
    for amount, cause in (("1,000", "only 900"), ("-5", "A payment"), ("lots", "not a sum")):
        await xp.refused(pay(xp.ann, menu, "Bob", amount, "Openly"), cause)

    seen = xp.channel_text, [dm.text for dm in xp.cy.dms]
    xp.dice.d20(5)
    secret = await pay(xp.ann, await xp.ann.do("gear"), "Bob", "900", "In secret", "Silence")
    assert "itness" not in secret.text
    assert "slips you 900 credits.\n“Silence”\nYou now have 2,000." in xp.bob.dms[-1].text
    assert "secretly pays 900 credits to Bob" in xp.gm_last
    assert "Treason, witnessed" in (dossier := (await xp.gm.do("debrief", who="Ann")).text)
    assert "Bribery (900 credits)" in dossier
    await xp.gm.press("Undo it", await xp.gm.do("undo"))
    assert await purses(xp) == {"Ann": 900, "Bob": 1100, "Cy": 1000}
    assert (xp.channel_text, [dm.text for dm in xp.cy.dms]) == seen
    await xp.gm.do("game pause")
    await xp.refused(xp.ann.press("Pay", menu), "paused")


async def test_the_gm_takes_a_bribe_or_hands_it_back_and_pays_as_an_npc(xp):
    gm = xp.gm
    await gm.do("character npc", name="Guard", reveal=True)
    menu, seen = await xp.ann.do("gear"), xp.channel_text
    await pay(xp.ann, menu, "Guard", "200", "In secret", "The door")
    bribe = gm.dms[-1]
    assert "1 to decide" in (await gm.do("screen")).text
    await xp.room.restart()
    stale = xp.stale(bribe)
    await gm.press("Take it", bribe)
    assert "Guard takes your 200 credits" in xp.ann.dms[-1].text
    await xp.refused(stale.press(gm, "Hand it back"), "settled already")
    await gm.fill(await gm.press("Answer", bribe), text="What door?")
    assert "What door?" in xp.ann.dms[-1].text
    assert xp.channel_text == seen

    await pay(xp.ann, menu, "Guard", "50", "Openly")
    assert "offers 50 credits to Guard" in xp.last
    await gm.press("Hand it back", gm.dms[-1])
    assert "gets back 50 credits from Guard" in xp.last
    assert await purses(xp) == {"Ann": 800, "Bob": 1000, "Cy": 1000, "Guard": 200}

    menu = await gm.do("gear", actor="Guard")
    short = await xp.refused(pay(gm, menu, "Cy", "300", "Openly"), "only 200")
    await gm.press("Give it 100 more", short)
    await pay(gm, menu, "Cy", "300", "Openly")
    assert await purses(xp) == {"Ann": 800, "Bob": 1000, "Cy": 1300, "Guard": 0}


async def test_214_offers_no_way_to_pay(t214):
    for menu in (await t214.ann.do("gear"), await t214.ann.press("Act")):
        assert "Pay" not in menu.shown.buttons


def test_who_can_be_paid_and_what_each_party_learns():
    game = played.xp()
    game.gm(CreateNpc("Lurker"))
    game.set("Bob", credits=1_000_000)
    assert game.told(ANN, Pay("", "Bob", "1", secret=True)) == {"gm", "Bob"}
    game.gm(Award("Bob", -1, pool="credits"))
    assert game.told(GWEN, Pay("Ann", "Lurker", "5", secret=True)) == {"gm", "Ann"}
    assert game.last(CreditsSlipped).other is None
    game.gm(Pay("Lurker", "Cy", "5"))
    assert game.last(CreditsPassed).payer is None
    game.gm(game.gm(Undo()).offers[0].action)
    assert "Lurker" not in str(game.last(Correction))
    game.refuses(ANN, Pay("", "Ann", "1"), "other than yourself")
    game.gm(Impose("Cy", "Killed"))
    game.refuses(ANN, Pay("", "Cy", "1"), "dead")
    game.gm(SetScene("Vats", who="Bob"))
    game.refuses(BOB, Pay("", "Ann", "1"), "elsewhere")


def test_a_bribe_outlives_its_npc_but_not_its_payer():
    game = played.xp()
    game.gm(CreateNpc("Guard", reveal=True))
    game.act(ANN, Pay("", "Guard", "10"))
    ref = game.last(PaymentReport).ref
    game.gm(Remove("Guard"))
    refusal = game.attempt(GWEN, AnswerBribe(ref, taken=True))[0].reply
    assert "not in the scene" in refusal.text
    game.gm(refusal.offers[0].action)
    assert game["Ann"].credits == 1000
    game.gm(game.gm(Undo()).offers[0].action)
    assert game["Ann"].credits == 990
    game.gm(Remove(game["Ann"].id))
    assert game.last(PaymentReport).lapsed
    game.refuses(GWEN, SpeakToBriber(ref), "has left")


def test_the_edges_of_a_purse_and_what_a_bribe_leaves_behind():
    game = played.xp()
    game.gm(CreateNpc("Guard", reveal=True))
    short = game.attempt(ANN, Pay("", "Guard", "1001"))[0].reply
    assert "only 1,000" in short.text
    assert not short.offers
    receipt = game.act(ANN, Pay("", "Guard", "10", "The door")).reply
    assert receipt.text == (
        "10 credits offered to Guard. Ann-R-ZAP-1 has 990 left. "
        "The GM will say whether they take it."
    )
    ref = game.last(PaymentReport).ref
    game.gm(AnswerBribe(ref, taken=True))
    assert game.last(CreditsPassed).reason is None
    fields = {field.name: field for field in game.gm(SpeakToBriber(ref)).fields}
    assert (fields["speaker"].value, "to" in fields) == ("Guard", False)

    receipt = game.act(ANN, Pay("", "Bob", "10", "Hush", secret=True)).reply
    assert receipt.text.endswith("980 left. The table was not told.")
    assert (game.last(Mark).other.name, game.last(Mark).words.text) == ("Bob", "Hush")
    rich = replace(game["Bob"], credits=LARGEST_PURSE - 1)
    characters = {**game.game.play.characters, rich.id: rich}
    game.game = replace(game.game, play=replace(game.game.play, characters=characters))
    assert game.allows(ANN, Pay("", "Bob", "1"))
    game.refuses(ANN, Pay("", "Bob", "2"), "cannot count that high")


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        *((t, 100) for t in ("100", "100 cr", "100cr.", "100 Credits", "100c", "¢100", "cr 100")),
        *((t, 1000) for t in ("1,000", "1 000 creds", "1k")),
        *((t, None) for t in ("1.000", "half", "cr", "10 or 20", "1.5")),
    ],
)
def test_a_sum_is_read_as_people_type_it(typed, amount):
    assert read_credits(typed) == amount


async def test_a_bribe_for_somebody_out_of_sight_waits_for_the_gm_to_say_who(xp):
    asked = await pay(xp.ann, await xp.ann.do("gear"), "Someone else", "30", "In secret")
    naming = await xp.ann.press("Name them", asked)
    await xp.ann.fill(naming, name="Doorman")
    assert (await purses(xp))["Ann"] == 1000
    await xp.gm.press("New NPC", xp.gm.dms[-1])
    await xp.gm.press("Take it")
    assert await purses(xp) == {"Ann": 970, "Bob": 1000, "Cy": 1000, "Doorman": 30}
    assert "credits" not in xp.channel_text
