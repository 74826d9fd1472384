"""Short sequences that could put a secret, or a private word, before the wrong person."""

import discord
import pytest
from msgspec.structs import replace

from bot.cards.debriefing.report import html_report
from rules.base.values import Words
from rules.debriefing.dossiers import Declassify
from rules.kernel.events import Mark
from rules.notes.answers import AnswerWithRoll
from rules.notes.writing import PassNote
from rules.reading.names import look_alike
from rules.xp.verdicts import FileTreason
from tests.direct import ANN, GWEN, Direct
from tests.table import Stale, downloads, joined

DAY = 24 * 3600


@pytest.mark.parametrize(
    ("typed", "tension"),
    [("Bathroom (Tension 20)", 20), ("Bathroom (Tension 15)", 15), ("bathroom (tension 20", 20)],
)
async def test_a_locations_label_keeps_its_tension_from_the_table(xp, typed, tension):
    assert f"Bathroom. Tension {tension}." in (await xp.gm.do("scene", location=typed)).text
    assert "Bathroom\nScene 2" in xp.last
    assert "ension" not in xp.channel_text


@pytest.mark.parametrize("skill", ["Stealth", "Power"])
async def test_no_note_is_quoted_in_the_report(xp, skill):
    await xp.ann.fill(await xp.ann.do("note"), text="I poison the vats")
    await xp.gm.fill(await xp.gm.press("Secret roll…"), skill=skill)
    if skill == "Stealth":
        await xp.gm.press("File as treason")
    await xp.gm.press("Confirm", await xp.gm.press("Declassify", await xp.gm.do("debrief")))
    page = (await xp.room.public[-1].message.attachments[0].read()).decode()
    assert "Treason, " in page
    assert "poison" not in page + xp.channel_text


def test_nor_is_one_that_format_1_filed():
    played = Direct()
    note = played.act(ANN, PassNote(text="I poison\nthe vats")).entries[0].event
    roll = played.act(GWEN, AnswerWithRoll(note.ref, "Stealth")).entries[-1].event
    played.act(GWEN, FileTreason(roll.ref))
    as_filed = Words("I poison the vats", note.text.by)
    journal = [
        replace(e, event=replace(e.event, words=as_filed)) if isinstance(e.event, Mark) else e
        for e in played.journal()
    ]
    stored = Direct(game=replace(played.game, history=()), journal=journal)
    page = html_report(stored.act(GWEN, Declassify(0)).entries[0].event)
    assert "Treason, unchecked" in page
    assert "poison" not in page


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ann", "Ann\u200b"), ("Ann", "A\u00adn\u2060n\ufe0f"), ("Ann", "Ann\u3164"),
        ("Ann", "Ann\u2800"), ("Ann", "Аnn"), ("Ann", "ΑΝΝ"), ("Ann", "Ａｎｎ"), ("Ann", "𝐀𝐧𝐧"),
        ("Bill", "BiII"), ("Bob", "B0B"), ("Cy", "Су"), ("Tom", "Torn"), ("gm", "GМ"),
        ("Zoe", "Zоё"), ("Ian", "Іan"),
    ],
)  # fmt: skip
def test_names_that_look_the_same(first, second):
    assert look_alike(first, second)
    assert look_alike(second, first)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ann", "Anna"),
        ("Ian", "Lan"),
        ("Bob", "Rob"),
        ("Иван", "Иона"),
        ("太郎", "次郎"),
        ("A1", "A2"),
    ],
)
def test_names_that_do_not(first, second):
    assert not look_alike(first, second)


async def test_an_impostor_cannot_take_a_seated_name(xp):
    eve = xp.room.person("Eve", nick="Аnn")
    for name, cause in (
        ("Ann\u200b", "already someone called Ann"),
        ("Аnn", "called Ann, which looks the same"),
        ("GM\u200b", "means something else"),
        ("\u3164", "visible character"),
    ):
        await xp.refused(eve.do("join", name=name), cause)
    await xp.refused(xp.gm.do("character set", who="Bob", stat="name", value="Су"), "called Cy")
    assert "is in use here" in (await eve.do("join")).text


async def test_joining_needs_the_games_present_channel(xp):
    old, olga = xp.room.public[0], xp.room.person("Olga")
    await xp.bob.do("leave")
    await xp.gm.do_in(vault := xp.room.guild.create_text_channel("vault"), "game move")
    await xp.gm.do_in(vault, "say", text="Behind closed doors")
    for outsider, refusal in (
        (olga, "You are not in that game, and it is played in another channel."),
        (xp.bob, "You are no longer in this game. To come back, use /join in its channel."),
    ):
        assert refusal in (await outsider.press("Join", old)).text
        for command in ("join", "log", "team"):
            reply = await outsider.do_in(outsider.member.user.dm_channel, command)
            assert reply.text.startswith("⚠️")
        assert "closed doors" not in joined(outsider.sees + outsider.dms)
    assert "closed doors" not in str(await downloads(await xp.bob.do("mydata export")))
    assert "Olga-R-" in (await olga.do_in(vault, "join")).text


@pytest.mark.parametrize("ending", ["removal", "leaving", "time", "the game's end"])
async def test_an_offer_of_the_gms_seat_ends(xp, ending):
    await xp.gm.do("game handover", to=xp.bob.member)
    offer = xp.stale(xp.room.public[-1])
    assert "on offer to Bob" in (await xp.gm.do("screen")).text
    if ending == "time":
        await xp.wait(DAY)
    elif ending == "leaving":
        await xp.bob.do("leave")
    elif ending == "removal":
        await xp.gm.do("character remove", who="Bob")
    else:
        await xp.gm.press("End the game", await xp.gm.do("game end"))
    assert offer.shown.text == "The offer of the GM's seat to Bob has closed."
    if ending != "the game's end":
        await xp.refused(offer.press(xp.bob, "Accept"), "not on offer to you")
        assert "on offer" not in (await xp.gm.do("screen")).text


async def test_an_offer_of_the_gms_seat_runs_out_in_a_paused_game_too(xp):
    await xp.gm.do("game handover", to=xp.bob.member)
    offer = xp.stale(xp.room.public[-1])
    await xp.gm.do("game pause")
    await xp.wait(DAY)
    await xp.refused(offer.press(xp.bob, "Accept"), "has run out")


@pytest.mark.parametrize("to", ["Bob, Cy", "everyone"])
async def test_a_note_goes_only_to_those_named_on_its_form(xp, to):
    form = await xp.ann.do("note", to=to)
    assert form.result.modal["title"] == "Note to Bob, Cy"
    await xp.seat("Dee")
    await xp.ann.fill(form, text="Trust nobody new")
    assert ["Trust nobody" in joined(p.dms) for p in (xp.bob, xp.cy, xp.dee)] == [True, True, False]


async def test_everyone_on_the_gms_form_is_those_it_lists(xp):
    forms = [await xp.gm.do("note") for _ in range(2)]
    await xp.seat("Dee")
    await xp.gm.fill(forms[0], text="Old hands only", to="Everyone")
    assert ["Old hands" in joined(p.dms) for p in xp.players] == [True, True, True, False]
    await xp.cy.do("leave")
    await xp.refused(xp.gm.fill(forms[1], text="Again", to="Everyone"), "team has changed")


async def test_in_two_games_a_dms_form_and_receipt_name_the_game(xp):
    other, hal = xp.room.guild.create_text_channel("sewers"), xp.room.person("Hal")
    await hal.do_in(other, "game start")
    await xp.ann.do_in(other, "join")
    form = await xp.ann.do_in(xp.ann.member.user.dm_channel, "note")
    assert "#sewers" in form.result.modal["title"]
    assert form.result.modal["components"][0]["description"].startswith("GM Hal, #sewers")
    await xp.ann.do("sheet")
    assert "#sewers on Alpha Complex, GM Hal" in (await xp.ann.fill(form, text="For Hal")).text
    assert ["For Hal" in joined(gm.dms) for gm in (hal, xp.gm)] == [True, False]


async def test_a_claim_shows_the_account_behind_a_nickname(xp):
    packed = next(iter((await downloads(await xp.gm.do("game export"))).items()))
    xp.room.channel = xp.room.guild.create_text_channel("second")
    await xp.gm.do("game import", file=packed)
    for account in ("ann_real", "ann_fake"):
        claimant = xp.room.person(account, nick="Ann")
        await claimant.press("I am Ann", await claimant.do("join"))
        assert f"Ann asks to claim Ann-R-ZAP-1.\nDiscord account: {account}" in xp.gm_last


@pytest.fixture
async def hideout(xp):
    made = await xp.room.bot.get_channel(xp.room.channel.id).create_thread(
        name="hideout", type=discord.ChannelType.private_thread
    )
    for person in (xp.gm, xp.ann):
        await made.add_user(discord.Object(person.member.id))
    await xp.env.settle()
    return next(thread for thread in xp.room.channel.threads if thread.id == made.id)


async def test_words_from_a_private_thread_wait_for_consent(xp, hideout):
    for person, command, options in (
        (xp.gm, "say", {"text": "between us"}),
        (xp.ann, "roll", {"skill": "Stealth", "intent": "between us", "spend": 2}),
        (xp.ann, "accuse", {"target": "Bob", "charge": "between us"}),
    ):
        before = await xp.game()
        asked = await xp.refused(person.do_in(hideout, command, **options), "thread is private")
        twice = xp.stale(asked.shown)
        assert "⚠️" not in (await person.press("Confirm", asked)).text
        assert await xp.game() != before
        await xp.refused(twice.press(person, "Confirm"), "done already")
    assert xp.channel_text.count("between us") == 2
    assert await xp.perversity(xp.ann) == 25


async def test_a_private_thread_asks_only_about_words_bound_for_the_table(xp, hideout):
    await xp.gm.do("round")
    sealed = xp.ann.do_in(hideout, "roll", skill="Stealth", intent="shown later")
    await xp.refused(sealed, "thread is private")
    assert "Sealed for the GM" in (await xp.ann.do_in(hideout, "power", intent="hush")).text
    assert "passed" in (await xp.ann.fill(await xp.ann.do_in(hideout, "note"), text="hush")).text
    await xp.ann.do_in(hideout, "game start")
    assert "Said as" in (await xp.ann.do_in(hideout, "say", text="our own game")).text


@pytest.mark.parametrize("system", ["xp", "214"])
@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("My society", "My society"),
        ("My service group", "my service"),
        ("The Computer", "The Computer"),
        ("\N{CYRILLIC CAPITAL LETTER TE}he Computer", "The Computer"),
        ("Internal Security", "Internal"),
        ("IntSec", "intsec"),
    ],
)
async def test_a_player_named_after_an_organisation_gets_none_of_its_notes(
    table, system, name, typed
):
    await table.start(system)
    eve, ann = table.room.person("Eve"), table.ann
    await eve.do("join", name=name, sector="ZAP")
    await ann.fill(await ann.do("note", to=typed), text="for the cause")
    assert "for the cause" in table.gm_last
    assert "for the cause" not in joined(eve.dms)
    offered = await ann.member.autocomplete(table.room.channel, "note", "to", "")
    assert f"{name}-R-ZAP-1" in [choice["name"] for choice in offered]
    await ann.fill(await ann.do("note", to=f"{name}-R-ZAP-1"), text="for Eve")
    assert "for Eve" in joined(eve.dms)


async def test_the_gm_writes_to_and_as_an_organisation_and_not_its_namesake(xp):
    eve = xp.room.person("Eve")
    await eve.do("join", name="Illuminati", sector="ZAP")
    await xp.set("Illuminati", society="Communists")
    await xp.set("Ann", society="Illuminati")
    await xp.gm.fill(await xp.gm.do("note", to="Illuminati"), text="fnord", signed="Illuminati")
    assert "fnord" not in joined(eve.dms)
    assert xp.ann.dms[-1].text.startswith("✉️ Note from Illuminati\n> fnord")


async def test_a_held_tap_and_a_refused_form_are_only_for_whoever_made_them(xp):
    await xp.gm.do("form", name="Damage report")
    collation = xp.gm.dms[-1]
    asked = [await xp.gm.press("Remind", collation) for _ in range(2)][-1]
    form = await xp.gm.press("Award", await xp.gm.do("screen"))
    refused = await xp.gm.fill(form, who="Bob", points="lots", reason="For the sabotage")
    await xp.bob.do("roll", skill="Violence")
    card = xp.room.public[-1]
    for reply, label in ((asked, "Confirm: do it again"), (refused, "Reopen the form")):
        stolen = Stale(xp, card)
        stolen.components = reply.shown.message.components
        answer = await xp.refused(stolen.press(xp.ann, label), "waited too long")
        assert "sabotage" not in answer.text
