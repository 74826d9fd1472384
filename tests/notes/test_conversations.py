"""Notes to contacts and groups, replies, forgeries and tip-offs."""

import re

import pytest

from rules.notes.contacts import MY_SOCIETY, code_of
from rules.notes.writing import NoteForm
from tests import lift, played
from tests.direct import ANN, GWEN
from tests.table import downloads, every_page, joined


async def write(person, text, to="", **more):
    form = await person.do("note", **({"to": to} if to else {}))
    return await person.fill(form, text=text, **more)


async def reply(person, text, on=None):
    return await person.fill(await person.press("Reply", on), text=text)


async def declassified(table):
    asked = await table.gm.press("Declassify", await table.gm.do("debrief"))
    await table.gm.press("Confirm", asked)
    return (await table.room.public[-1].message.attachments[0].read()).decode()


@pytest.fixture
async def cells(xp):
    for name, society in (("Ann", "Communists"), ("Bob", "Communists"), ("Cy", "Mystics")):
        await xp.set(name, **{"society": society, "service group": "PLC"})
    await xp.gm.do("character npc", name="Scrubot", reveal=True)
    return xp


@pytest.mark.parametrize(
    ("typed", "persona"),
    [
        ("The Computer", "The Computer"),
        ("friend computer", "The Computer"),
        ("IntSec", "Internal Security"),
        ("my society", "Communists"),
        ("MY SERVICE GROUP", "PLC"),
        ("scru", "Scrubot"),
    ],
)
async def test_a_note_to_a_contact_reaches_the_gm_alone_who_answers_as_it(cells, typed, persona):
    elsewhere = cells.channel_text, joined(cells.bob.dms)
    assert f"passed to {persona}." in (await write(cells.ann, "Send help", typed)).text
    assert f"Note from Ann-R-ZAP-1 to {persona}" in cells.gm_last
    await cells.gm.press("No")
    assert f"Note from {persona}\nIn reply to “Send help”\n> No." in cells.ann.dms[-1].text
    assert (cells.channel_text, joined(cells.bob.dms)) == elsewhere


async def test_a_conversation_keeps_its_persona_and_quotes_at_two_interactions_a_reply(xp):
    await write(xp.gm, "Are you alone?", "Ann", signed="A friend")
    last = "Are you alone?"
    for hers, his in (("Who asks?", "Never mind"), ("I mind", "Midnight, lift 9")):
        await reply(xp.ann, hers)
        assert "Ann-R-ZAP-1 to A friend" in xp.gm_last
        assert f"In reply to “{last}”\n> {hers}" in xp.gm_last
        before = xp.gm.interactions
        await reply(xp.gm, last := his)
        assert xp.gm.interactions - before == 2
        assert f"Note from A friend\nIn reply to “{hers}”\n> {his}" in xp.ann.dms[-1].text
    await xp.room.restart()
    await reply(xp.gm, "Come alone")
    assert "Note from A friend" in xp.ann.dms[-1].text
    log = "\n".join(await every_page(xp.gm, await xp.gm.do("log")))
    assert all(text in log for text in ("Never mind", "Midnight, lift 9", "Come alone"))


async def test_the_gms_own_answer_can_be_replied_to_and_a_reply_can_be_left_at_that(xp):
    await write(xp.ann, "May I?")
    card = xp.stale(xp.gm.dms[-1])
    await xp.gm.press("Yes")
    await xp.refused(card.press(xp.gm, "No"), "answered that note already")
    await reply(xp.ann, "Thank you")
    assert "In reply to “Yes.”" in xp.gm_last
    mail = len(xp.ann.dms)
    await xp.gm.press("Done")
    assert len(xp.ann.dms) == mail
    assert "notes from" not in (await xp.gm.do("screen")).text


async def test_anyone_who_has_written_can_be_written_to_but_only_by_their_reader(xp):
    await write(xp.gm, "Psst", "Ann", signed="Deep Vent, Esq.")
    assert "passed to Deep Vent, Esq." in (await write(xp.ann, "Yes?", "deep vent, esq.")).text
    await xp.refused(xp.bob.do("note", to="Deep Vent"), "No character matches")
    offered = [await p.member.autocomplete(xp.room.channel, "note", "to", "") for p in xp.players]
    assert ["Deep Vent" in str(each) for each in offered] == [True, False, False]


async def test_a_player_reaches_a_contact_by_buttons_alone(cells):
    form = await cells.ann.press("Note", await cells.ann.press("Act"))
    await cells.ann.fill(form, text="Orders?", to=["My society", "Cy"])
    assert "to Communists" in cells.gm_last
    assert "Orders?" in cells.cy.dms[-1].text
    assert "Communists" not in cells.cy.dms[-1].text


async def test_a_hidden_npc_is_as_unknown_as_one_that_never_was(xp):
    async def attempts():
        offered = await xp.ann.member.autocomplete(xp.room.channel, "note", "to", "")
        picker = (await xp.ann.do("note")).result.modal["components"]
        return (await xp.ann.do("note", to="Zed")).text, str(offered), picker

    before = await attempts()
    await xp.gm.do("character npc", name="Zed")
    assert await attempts() == before
    await xp.gm.fill(await xp.gm.do("note", to="Ann", actor="Zed"), text="I see you")
    await reply(xp.ann, "Where are you?")
    await reply(xp.gm, "Behind you")
    assert "Note from Zed\nIn reply to “Where are you?”" in xp.ann.dms[-1].text
    assert "Zed" not in xp.channel_text + (await xp.ann.do("team")).text


async def test_mail_to_a_society_is_the_same_however_many_are_in_it(cells):
    await cells.configure(notes="seen")
    seen = []
    for society in ("Communists", "Mystics"):
        await cells.set("Bob", society=society)
        posted = len(cells.room.public)
        receipt = await write(cells.gm, "Rise up", "communists")
        assert ("Bob" in receipt.text) == (society == "Communists")
        shown = [cells.ann.dms[-1], *cells.room.public[posted:]]
        seen.append([each.message.components for each in shown])
    assert seen[0] == seen[1]
    assert "Note from Communists\n> Rise up" in cells.ann.dms[-1].text
    assert [joined(p.dms).count("Rise up") for p in cells.players] == [2, 1, 0]
    await cells.refused(cells.gm.do("note", to="Psion"), "Nobody on the team is in Psion")
    await write(cells.gm, "Stocktaking", "PLC")
    assert all("Note from PLC" in player.dms[-1].text for player in cells.players)


async def test_in_214_the_society_and_the_service_group_are_cards(t214):
    hand = next(iter((await t214.game()).play.characters.values())).hand
    for typed, deck in (("my society", "affiliation"), ("my service group", "workers")):
        await write(t214.ann, "Hello", typed)
        assert f"to {hand[deck].name}" in t214.gm_last
        await write(t214.gm, f"For all {deck}", hand[deck].name)
        assert f"Note from {hand[deck].name}\n> For all {deck}" in t214.ann.dms[-1].text


async def test_a_forged_conversation_is_the_same_to_its_reader_as_a_real_one(xp):
    await xp.configure(notes="seen")

    async def as_bob_sees_it(opening, answering):
        dms, posts = len(xp.bob.dms), len(xp.room.public)
        await opening
        form = await xp.bob.press("Reply")
        receipt = await xp.bob.fill(form, text="Why should I?")
        await reply(answering, "Because")
        shown = [*xp.bob.dms[dms:], receipt.shown, *xp.room.public[posts:]]
        modal = form.result.modal
        return [s.message.components for s in shown], modal["title"], modal["components"]

    real = await as_bob_sees_it(write(xp.ann, "Trust me", "Bob"), xp.ann)
    anns_mail = joined(xp.ann.dms)
    forged = await as_bob_sees_it(write(xp.gm, "Trust me", "Bob", signed="Ann"), xp.gm)
    assert re.sub(r"(ReplyToNote\|\w+)-2", r"\1", str(forged)) == str(real)  # It is a repeat.
    assert joined(xp.ann.dms) == anns_mail


async def test_the_gm_may_pass_on_a_reply_to_a_forgery_without_the_forgery(xp):
    await write(xp.gm, "I hate you", "Bob", signed="Ann")
    await reply(xp.bob, "What did I do?")
    await xp.gm.press("Pass it on")
    assert "Note from Bob-R-ZAP-1\n> What did I do?" in xp.ann.dms[-1].text
    await reply(xp.ann, "Nothing?")
    assert "Nothing?" in xp.bob.dms[-1].text


async def test_a_reply_to_someone_who_has_left_or_through_a_closed_slot_is_refused(xp):
    await write(xp.ann, "Goodbye", "Bob")
    await xp.ann.do("leave")
    await xp.refused(xp.bob.press("Reply"), "has left the game")
    await write(xp.gm, "Well?", "Bob")
    await xp.gm.press("Close notes", await xp.gm.do("screen"))
    await xp.refused(xp.bob.press("Reply"), "closed the note slot")


@pytest.mark.parametrize("system", ["xp", "214"])
async def test_undoing_a_notes_secret_roll_makes_the_note_wait_again(table, system):
    await table.start(system)
    await write(table.ann, "I pocket it")
    note, rolled = table.gm.dms[-1], await table.gm.press("Secret roll")
    if rolled.result.modal:
        await table.gm.fill(rolled, skill="Stealth")
    assert "answered: with a roll" in note.text
    await table.gm.press("Undo it", await table.gm.do("undo"))
    assert "answered" not in note.text
    assert "notes from Ann (1)" in (await table.gm.do("screen")).text
    await table.gm.press("Yes", note)
    assert "Yes." in table.ann.dms[-1].text


@pytest.mark.parametrize(("to", "words"), [("Internal Security", "Said to glow"), ("Cy", "")])
async def test_a_tip_off_is_filed_in_two_and_never_publishes_its_note_or_informer(xp, to, words):
    await write(xp.ann, "Bob glows in the dark", to)
    before = xp.gm.interactions
    await xp.gm.fill(await xp.gm.press("File against"), who="Bob", text=words)
    assert xp.gm.interactions - before == 2
    dossier = (await xp.gm.do("debrief", who="Bob")).text
    assert "Tip-off · from Ann-R-ZAP-1" in dossier
    assert words in dossier
    report = await declassified(xp)
    assert "Tip-off" in report
    assert words in report
    assert "in the dark" not in report
    assert "from Ann" not in report


async def test_deleting_ones_data_takes_ones_words_out_of_the_replies_that_quote_them(xp):
    await write(xp.ann, "My secret plan", "Bob")
    await reply(xp.bob, "Tell me more")
    await xp.ann.press("Confirm", await xp.ann.do("mydata delete"))
    kept = b"".join((await downloads(await xp.gm.do("mydata export"))).values()).decode()
    assert "Tell me more" in kept
    assert "secret plan" not in kept


async def test_a_reply_tells_a_real_note_from_a_forgery_in_the_same_words(xp):
    for forged_for in ("Cy", "Bob", "Cy"):
        await write(xp.gm, "Trust me", forged_for, signed="Ann")
        await write(xp.ann, "Trust me", "Bob" if forged_for == "Cy" else "Cy")
    bobs, cys = xp.bob.dms[-3:], xp.cy.dms[-3:]
    assert [s.message.components for s in bobs] == [s.message.components for s in cys]
    for number, note in enumerate(bobs):
        await reply(xp.bob, f"Answer {number}", note)
    assert re.findall("Answer [0-9]", joined(xp.ann.dms)) == ["Answer 0", "Answer 2"]


@pytest.mark.parametrize("to", ["GM, Bob", "Bob and the gm"])
async def test_a_note_may_be_for_the_gm_and_a_player(xp, to):
    form = await xp.ann.do("note", to=to)
    receipt = await xp.ann.fill(form, text="Look out")
    assert receipt.text == "Note passed to Bob-R-ZAP-1, the GM."
    assert "Look out" in xp.bob.dms[-1].text
    await xp.gm.press("Yes")
    assert "The GM answers “Look out”" in xp.ann.dms[-1].text
    await xp.refused(xp.gm.do("note", to=to), "You are the GM")


async def test_a_reply_to_orders_goes_to_whoever_wrote_them(cells):
    await lift.load(cells.gm, ("m.md", b"# M\n## Orders\nAnn: Seize the vats."))
    await cells.gm.press("Send all orders", await cells.gm.do("mission"))
    orders = cells.ann.dms[-1]
    opened_before = await cells.ann.press("Reply", orders)
    await cells.set("Ann", society="Mystics")
    assert "passed to Communists." in (await cells.ann.fill(opened_before, text="Soon")).text
    assert "passed to Communists." in (await reply(cells.ann, "Done", orders)).text
    assert "Note from Ann-R-ZAP-1 to Communists" in cells.gm_last
    assert "passed to Mystics." in (await write(cells.ann, "Hello", "my society")).text
    await cells.refused(cells.cy.do("note", to="Communists"), "No character matches")


def test_a_player_named_after_a_contacts_code_gets_none_of_its_notes():
    game = played.xp()
    game.set("Ann", society="Mystics")
    game.set("Bob", name=code_of("Mystics"))
    for to in (code_of("Mystics"), MY_SOCIETY):  # Orders posted earlier hold the second.
        assert game.act(ANN, NoteForm(to)).reply.title == "Note to Mystics"


@pytest.mark.parametrize("opened_as_player", [False, True])
async def test_a_reply_to_orders_from_a_new_gm_reaches_no_player(xp, opened_as_player):
    for name in ("Ann", "Bob"):
        await xp.set(name, society="Communists")
    await lift.load(xp.gm, ("m.md", b"# M\n## Orders\nAnn: Seize the vats."))
    await xp.gm.press("Send all orders", await xp.gm.do("mission"))
    orders = xp.ann.dms[-1]
    form = await xp.ann.press("Reply", orders) if opened_as_player else None
    await xp.gm.do("game handover", to=xp.ann.member)
    await xp.ann.press("Accept", xp.room.public[-1])
    receipt = await xp.ann.fill(form or await xp.ann.press("Reply", orders), text="Bob is next")
    assert receipt.text == "Note passed to Communists."
    assert "Bob is next" not in joined(xp.bob.dms + xp.bob.sees)


def test_a_gm_with_no_character_cannot_reply_to_orders():
    game = played.xp()
    game.set("Ann", society="Mystics")
    game.refuses(GWEN, NoteForm(code_of("Mystics")), "Only a character can reply")
