"""Messages typed in a DM."""

import logging
from contextlib import closing
from sqlite3 import connect

import pytest
from simcord.backend.serializers import message_payload

from tests import lift
from tests.table import downloads, joined

A_FILE = {"id": "1", "filename": "a.ogg", "size": 1, "url": "https://x/a", "proxy_url": "https://x"}


@pytest.fixture
async def game(table):
    return await table.start()


def mail(table):
    return [len(person.dms) for person in (table.gm, *table.players)], table.channel_text


def jottings(table):
    with closing(connect(table.room.settings.database)) as db:
        rows = db.execute("SELECT event FROM journal WHERE instr(event, CAST('Jotting' AS BLOB))")
        return "\n".join(event.decode() for (event,) in rows)


async def unsent(table, typing, why):
    """Await a message that must change nothing. Gives it, and the one line that says so."""
    before, (counts, public) = await table.game(), mail(table)
    typed = await typing
    line = table.room.messages(table.env.backend.channels[typed.message.channel_id])[-1]
    assert why in line.text, line.text
    assert not typed.received
    assert (await table.game(), table.channel_text) == (before, public)
    assert sum(mail(table)[0]) <= sum(counts) + 1
    return typed, line


async def write(person, text, to, **more):
    await person.fill(await person.do("note", to=to), text=text, **more)


async def test_a_secret_an_answer_in_persona_and_a_jotting_are_each_just_typed(game, caplog):
    gm, ann = game.gm, game.ann
    caplog.set_level(logging.DEBUG, logger="friend_computer")
    await gm.do("say", text="Report, citizen.", speaker="A voice", to="Ann")
    elsewhere, counts = (
        (game.channel_text, joined(game.bob.dms)),
        (ann.interactions, gm.interactions),
    )

    assert (await ann.type("Bob hums", reply_to=ann.dms[-1])).received
    assert "Note from Ann-R-ZAP-1 to A voice" in game.gm_last
    assert "In reply to “Report, citizen.”\n> Bob hums" in game.gm_last
    assert game.notified(gm)
    note = gm.dms[-1]
    assert (await gm.type("Which tune?", reply_to=note)).received
    assert "Note from A voice\nIn reply to “Bob hums”\n> Which tune?" in ann.dms[-1].text
    assert "Yes" not in note.buttons

    assert (await ann.type("I pocket\nthe fuse")).received
    assert "Note passed to the GM." in ann.dms[-1].text
    assert "> I pocket\nthe fuse" in game.gm_last
    hers = joined(ann.dms)
    assert (await gm.type("Ann has the fuse")).received
    assert "Jotted for you, and sent to nobody." in game.gm_last
    assert "Ann has the fuse" in jottings(game)
    assert (ann.interactions, gm.interactions) == (counts[0] + 2, counts[1] + 2)

    # From now on the mark is enough, unless it looks like an answer that went astray.
    await gm.press("Done")
    await game.room.restart()
    his = len(gm.dms)
    assert (await gm.type("It will blow")).received
    assert len(gm.dms) == his
    assert (await ann.type("Does it tick?")).received
    await gm.type("Yes, loudly")
    assert "sent to nobody" in game.gm_last
    assert joined(ann.dms) == hers
    assert (game.channel_text, joined(game.bob.dms)) == elsewhere
    assert not any(word in caplog.text for word in ("hums", "fuse", "tune"))

    await ann.type("Is this right?", reply_to=ann.dms[0])
    assert "In reply to “[their sheet]”" in game.gm_last
    assert "Note passed to the GM." in ann.dms[-1].text
    await gm.type("Remember this", reply_to=gm.dms[0])
    assert "sent to nobody" in game.gm_last

    page = await lift.load(gm, ("m.md", b"# Tea\nNotes.\n## Orders\nAnn: Spill it.\n"))
    await gm.press("Send all orders", page)
    before = ann.interactions
    assert (await ann.type("On whom?", reply_to=ann.dms[-1])).received
    assert "In reply to “Spill it.”\n> On whom?" in game.gm_last
    assert ann.interactions == before + 1

    # A reply in words is mail, so an undo passes over it to the roll.
    note = gm.dms[-1]
    await gm.fill(await gm.press("Secret roll", note), skill="Stealth")
    steps = len((await game.game()).history)
    assert (await gm.type("On Bob", reply_to=note)).received
    assert len((await game.game()).history) == steps

    await ann.press("Confirm", await ann.do("mydata delete"))
    held = (await downloads(await gm.do("mydata export")))["my-data.txt"].decode()
    assert ("Which tune?" in held, "Bob hums" in held, "I pocket" in held) == (True, False, False)


async def test_replies_between_players_forgeries_copies_and_follow_ups(game):
    gm, ann, bob = game.gm, game.ann, game.bob
    await game.configure(notes="seen")
    await ann.type("Psst")
    assert game.last.endswith("Ann-R-ZAP-1 passes a note.")
    assert "The table saw a note pass" in ann.dms[-1].text

    await write(gm, "Meet me", "Ann", signed="Bob")
    bobs = joined(bob.dms)
    await ann.type("Where?", reply_to=ann.dms[-1])
    assert "You signed as that player" in game.gm_last
    await gm.type("Lift 9", reply_to=gm.dms[-1])
    assert "Note from Bob-R-ZAP-1\nIn reply to “Where?”" in ann.dms[-1].text
    assert joined(bob.dms) == bobs

    await write(bob, "Trust me", "Ann")
    real = ann.dms[-1]
    await ann.type("For Bob, I thought")
    assert "Note passed to the GM." in ann.dms[-1].text
    no_card = ann.dms[-1]
    first = await ann.type("Never", reply_to=real)
    assert "> Never" in bob.dms[-1].text
    copy = gm.dms[-1]
    assert "Copy: Ann-R-ZAP-1 to Bob-R-ZAP-1" in copy.text

    more, question = await unsent(game, ann.type("Ever", reply_to=first), "Not sent yet")
    assert question.buttons == ["Answer Bob-R-ZAP-1", "Note to GM Gwen"]
    await ann.press("Answer Bob", question)
    assert more.received
    assert "> Ever" in bob.dms[-1].text
    assert (question.buttons, "passed to Bob-R-ZAP-1" in question.text) == ([], True)

    _, question = await unsent(game, gm.type("She lies", reply_to=copy), "Where does it go?")
    assert question.buttons[:3] == ["Write to Ann-R-ZAP-1", "Write to Bob-R-ZAP-1", "Jot it down"]
    await gm.press("Write to Bob", question)
    assert "Note from the GM\n> She lies" in bob.dms[-1].text
    assert "She lies" not in joined(ann.dms)

    await unsent(game, ann.type("No", reply_to=no_card), "cannot tell whom")

    await game.ann.do("leave")
    await unsent(game, bob.type("Why not?", reply_to=bob.dms[-3]), "has left the game")
    await unsent(game, ann.type("Wait", reply_to=real), "no longer in this game")


@pytest.mark.logs_errors
async def test_a_message_that_holds_several_conversations_is_held(game):
    gm, ann = game.gm, game.ann

    async def arriving_together(writer, **more):
        path = f"/channels/{ann.member.user.dm_channel.id}/messages"
        game.env.inject_error("POST", path, status=503, times=2)
        await write(gm, "Held up", "Ann")
        await write(writer, "Lunch?", "Ann", **more)
        await gm.do("scene", location=f"Duct {len(ann.dms)}", who="Ann", secret=True)
        await game.wait(10)
        assert ("Lunch?" in ann.dms[-1].text, "Duct" in ann.dms[-1].text) == (True, True)
        return ann.dms[-1]

    # What is meant for the GM's card must not go to a teammate whose note is beside it.
    for writer, more in ((game.bob, {}), (gm, {"signed": "Bob"})):
        shared = await arriving_together(writer, **more)
        _, question = await unsent(game, ann.type("I mine it", reply_to=shared), "Where does it go")
        assert question.buttons == ["Answer Bob-R-ZAP-1", "Note to GM Gwen"]
    await ann.press("Note to GM", question)
    assert "In reply to “[their secret place]”\n> I mine it" in game.gm_last
    shared = await arriving_together(gm, signed="A voice")
    assert (await ann.type("Who is there?", reply_to=shared)).received

    await ann.fill(await ann.do("note"), text="Two jobs", to=["The Computer", "Internal Security"])
    both = gm.dms[-1]
    assert both.text.count("Two jobs") == 2
    typed, question = await unsent(game, gm.type("Granted", reply_to=both), "Where does it go?")
    await gm.press("Answer Ann as Internal Security", question)
    assert "Note from Internal Security" in ann.dms[-1].text
    assert (typed.received, joined(ann.dms).count("Granted")) == (True, 1)

    await gm.do("join", name="Gwen", sector="ZAP")
    _, question = await unsent(game, gm.type("Mine"), "Where does it go?")
    assert question.buttons == ["Jot it down", "Note to the GM from Gwen-R-ZAP-1", "Page", "Inbox"]
    await gm.press("Jot", question)
    assert "Mine" in jottings(game)

    # What was the GM's is not theirs to answer after a handover.
    _, held = await unsent(game, ann.type("/me poisons Bob"), "Not sent yet")
    await gm.do("game handover", to=game.bob.member)
    await game.bob.press("Accept")
    await game.refused(ann.press("Note to GM Gwen", held), "can no longer go there")
    _, question = await unsent(game, gm.type("More", reply_to=both), "cannot tell whom")
    assert question.buttons == ["Note to GM Bob"]


@pytest.mark.logs_errors
async def test_in_two_games_one_tap_says_which_and_only_one_gets_it(game):
    ann, hal = game.ann, game.room.person("Hal")
    other = game.room.guild.create_text_channel("sewers")
    await hal.do_in(other, "game start", system="214")
    await ann.do_in(other, "join")
    await write(game.gm, "Well?", "Ann")
    assert (await ann.type("For Gwen", reply_to=ann.dms[-1])).received

    before = ann.interactions
    typed, question = await unsent(game, ann.type("For Hla"), "#sewers on Alpha Complex, GM Hal")
    await ann.member.user.edit(typed.message, "For Hal")
    await game.room.restart(down_for=3 * 24 * 3600)
    stale = game.stale(question)
    await ann.press("Note to GM Hal", question)
    assert (typed.received, ann.interactions - before) == (True, 2)
    assert "#sewers" in question.text
    assert "done already" in (await stale.press(ann, "Note to GM Gwen")).text
    await game.wait(25 * 3600)
    assert "done already" in (await stale.press(ann, "Note to GM Hal")).text

    # Until Discord has taken the mark, the store alone knows.
    path = f"/channels/{ann.member.user.dm_channel.id}/messages/*/reactions/*"
    typed, question = await unsent(game, ann.type("Hal again"), "Not sent yet")
    game.env.inject_error("PUT", path, status=403, code=90001, times=1)
    stale = game.stale(question)
    await ann.press("Note to GM Hal", question)
    assert not typed.received
    assert "done already" in (await stale.press(ann, "Note to GM Gwen")).text
    texts = ("For Hal", "Hal again", "For Gwen")
    seen = [[joined(gm.dms).count(text) for gm in (hal, game.gm)] for text in texts]
    assert seen == [[1, 0], [1, 0], [0, 1]]

    typed, question = await unsent(game, ann.type("Oops"), "Not sent yet")
    await ann.member.user.delete(typed.message)
    await game.refused(ann.press("Note to GM Gwen", question), "has been deleted")

    await hal.press("End the game", await hal.do_in(other, "game end"))
    assert (await ann.type("Only one now")).received
    theirs = next(dm for dm in ann.dms if "#sewers" in dm.text)
    await unsent(game, ann.type("Late", reply_to=theirs), "That game has ended")


async def test_whatever_is_not_taken_gets_one_line_and_no_mark(game):
    ann, user = game.ann, game.ann.member.user
    await unsent(game, ann.type("x" * 1501), "at most 1,500 characters")
    await unsent(game, ann.type("", attachments=[A_FILE], flags=1 << 13), "only typed words")
    forward = {"type": 1, "message_id": ann.dms[0].message.id, "channel_id": user.dm_channel.id}
    await unsent(game, ann.type("", reference=forward), "only typed words")
    await unsent(game, ann.type("/roll Violence"), "text, not a command")
    typed, question = await unsent(game, ann.type("See", attachments=[A_FILE]), "only the words")
    await ann.press("Note to GM", question)
    assert (typed.received, "> See" in game.gm_last) == (True, True)

    lines = len(ann.dms)
    await user.edit(typed.message, "See nothing")
    assert "An edit sends nothing" in ann.dms[-1].text
    assert "nothing" not in game.gm_last
    link = await ann.type("https://example.com")
    for message in (typed.message, link.message):
        stored = game.env.backend.get_message(message.channel_id, message.id)
        game.env.backend.emit("MESSAGE_UPDATE", message_payload(game.env.backend, stored))
    await game.env.settle()
    await ann.member.send(game.room.channel, f"<@{game.room.bot.user.id}> help")
    assert len(ann.dms) == lines + 1

    await game.gm.press("Close", await game.gm.do("screen"))
    await unsent(game, ann.type("Let me in"), "closed the note slot")

    olga = game.room.person("Olga")
    for _ in range(8):
        assert not (await olga.type("Hello?")).received
    assert ["in no game yet" in dm.text for dm in olga.dms] == [True] * 5
    await olga.type("", attachments=[A_FILE])
    assert "only typed words" in olga.dms[-1].text, "only a repeated reason goes untold"
    await game.wait(10)
    await olga.type("Hello?")
    assert len(olga.dms) == 7


async def test_a_reply_answers_whatever_asks_for_words_and_a_stray_line_is_pointed_out(quick):
    gm, ann, cy = quick.gm, quick.ann, quick.cy
    await gm.type("Buy milk")
    await cy.do("power", intent="Melt the lock")
    roll = gm.dms[-1]
    for _ in range(2):
        await gm.type("It melts")
        assert "sent to nobody" in quick.gm_last
    await gm.type("It drips.", roll)
    assert "It drips." in cy.dms[-1].text
    assert not gm.can_press("It works", roll)
    await gm.type("Slowly.", roll)
    assert "takes no typed answer" in quick.gm_last

    await gm.do("character npc", name="Otis", reveal=True)
    form = await ann.press("Pay", await ann.press("Act"))
    await ann.fill(form, target="Otis", amount="20", secret="In secret")
    await gm.type("Double it.", gm.dms[-1])
    assert all(word in ann.dms[-1].text for word in ("Otis", "Double it."))
    assert "Double" not in quick.channel_text

    await ann.type("Hello")
    await gm.do("form", name="Who is the traitor?", who="Ann")
    collation, copy = gm.dms[-1], ann.dms[-1]
    await ann.type("Bob")
    assert "Note passed to the GM" in ann.dms[-1].text
    assert (await ann.type("Cy", copy)).received
    assert "Ann: “Cy”" in collation.text
    await unsent(quick, ann.type("Help"), "/help")


async def test_a_reply_to_the_reminder_offers_the_notes_that_wait(game):
    await game.gm.type("Buy milk")
    await game.ann.type("May I?")
    await game.wait(200)
    assert "Unanswered" in game.gm.dms[-1].message.content
    await game.gm.type("You may.", game.gm.dms[-1])
    await game.gm.press("Answer Ann")
    assert "You may." in game.ann.dms[-1].text
