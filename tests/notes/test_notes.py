"""Notes, speech, the inbox, the log and the GM's screen."""

import pytest

from tests.table import every_page, joined


async def pass_note(person, text, **options):
    return await person.fill(await person.do("note", **options), text=text)


@pytest.mark.parametrize("answer", ["Yes", "No", "Later"])
async def test_the_gm_answers_a_note_with_one_tap(xp, answer):
    posted = xp.channel_text
    assert "passed to the GM" in (await pass_note(xp.ann, "May I?")).text
    assert xp.notified(xp.gm)
    await xp.gm.press(answer)
    assert f"“May I?”\n> {answer}." in xp.ann.dms[-1].text
    assert xp.gm.can_press("Yes") == (answer == "Later")
    assert xp.channel_text == posted


async def test_the_gm_answers_in_words_or_with_a_secret_roll(xp):
    await pass_note(xp.ann, "What is in the box?")
    await xp.gm.fill(await xp.gm.press("Reply"), text="A smaller box")
    assert "A smaller box" in xp.ann.dms[-1].text
    await pass_note(xp.ann, "I pocket it")
    xp.dice.d20(3)
    await xp.gm.fill(await xp.gm.press("Secret roll…"), skill="Stealth")
    assert "I pocket it”\n✅ Success, margin +7" in xp.gm_last
    await xp.gm.press("It works")
    assert "It works." in xp.ann.dms[-1].text


async def test_unanswered_notes_come_first_in_the_inbox_with_sender_and_age(quick):
    await pass_note(quick.bob, "urgent")
    for _ in range(3):
        await quick.ann.do("roll", skill="Violence")
    inbox = await quick.gm.do("inbox")
    assert inbox.text.index("urgent") < inbox.text.index("rolls Violence")
    assert "Note from **Bob-R-ZAP-1** · <t:" in inbox.shown.markdown


async def test_a_note_between_players_is_copied_to_the_gm_as_the_form_says(xp):
    form = await xp.ann.do("note", to="bob")
    assert "The GM gets a copy" in str(form.result.modal)
    await xp.ann.fill(form, text="Cy is a mutant")
    assert "Note from Ann-R-ZAP-1\n> Cy is a mutant" in xp.bob.dms[-1].text
    assert "Copy: Ann-R-ZAP-1 to Bob-R-ZAP-1" in xp.gm_last
    assert "is a mutant" not in joined(xp.cy.sees + xp.cy.dms)
    await xp.bob.fill(await xp.bob.press("Reply"), text="So am I")
    assert "So am I" in xp.ann.dms[-1].text


async def test_a_note_that_the_gm_signs_as_a_player_is_that_players_note(xp):
    await pass_note(xp.ann, "Trust me", to="Bob")
    await xp.gm.fill(await xp.gm.do("note", to="Cy"), text="Trust me", signed="ann")
    assert xp.bob.dms[-1].message.components == xp.cy.dms[-1].message.components


async def test_the_gm_writes_to_several_and_sees_what_was_delivered(xp):
    xp.close_dms(xp.bob)
    await xp.gm.fill(await xp.gm.do("note", to="Ann, Bob"), text="Report now", signed="A friend")
    assert "Note from A friend" in xp.ann.dms[-1].text
    assert "to Ann, Bob, signed A friend\n⚠️ Bob: DMs closed; it waits in their inbox" in xp.gm_last
    assert "Report now" in (await xp.bob.do("inbox")).text
    assert "Report now" not in (await xp.cy.do("inbox")).text
    await xp.gm.fill(await xp.gm.do("note"), text="Smile", to="Everyone")
    assert "Smile" in xp.cy.dms[-1].text


async def test_the_note_slot_closes_for_a_while(xp):
    open_form = await xp.ann.do("note")
    await xp.gm.press("Close notes", await xp.gm.do("screen"))
    await xp.refused(xp.bob.do("note"), "closed the note slot")
    await xp.refused(xp.ann.fill(open_form, text="late"), "within 10 min")
    await xp.wait(600)
    assert "passed" in (await pass_note(xp.bob, "now?")).text


async def test_the_note_slot_can_close_for_longer_and_open_early(xp):
    closed = await xp.gm.press("Close notes", await xp.gm.do("screen"))
    await xp.gm.press("2 h", closed)
    await xp.wait(3600)
    await xp.refused(xp.bob.do("note"), "within 60 min")
    await xp.gm.press("Open it", closed)
    assert "passed" in (await pass_note(xp.bob, "now?")).text


async def test_a_note_about_a_mutation_can_be_answered_with_a_power_roll(xp):
    await pass_note(xp.ann, "I use my gift on the door")
    xp.dice.d20(4)
    await xp.gm.fill(await xp.gm.press("Secret roll…"), skill="Power")
    assert "Success, margin +6\n👁️ Witnessed · treason, on file" in xp.gm_last


async def test_a_seen_note_and_a_decoy_look_the_same(xp):
    await xp.refused(xp.ann.do("note", decoy=True), "Decoys need")
    await xp.configure(notes="seen")
    await pass_note(xp.ann, "real")
    mail = len(xp.gm.dms)
    await pass_note(xp.ann, "")
    await xp.ann.do("note", decoy=True)
    assert len({str(shown.message.components) for shown in xp.room.public[-3:]}) == 1
    assert "Ann-R-ZAP-1 passes a note" in xp.last
    assert len(xp.gm.dms) == mail


@pytest.mark.parametrize(
    "text", ["*_`~|" * 300, "#\n" * 749 + "#", "😀" * 1500, "@here" * 300], ids=range(4)
)
async def test_the_longest_and_most_awkward_note_arrives_whole(xp, text):
    await pass_note(xp.ann, text, to="Bob")
    for copy in (
        xp.bob.dms[-1].text,
        xp.gm_last,
        (await xp.gm.do("inbox")).text,
        (await xp.bob.do("log")).text,
    ):
        assert text in copy


async def test_say_leaves_no_trace_of_who_typed_it(xp):
    await xp.gm.do("say", text="Are you happy?")
    assert xp.last == "👁️ The Computer\n> Are you happy?"
    assert xp.room.public[-1].message.message.interaction_metadata is None
    await xp.gm.do("character npc", name="Scrubot")
    await xp.gm.do("say", text="Mind the floor", speaker="Scrubot")
    assert "Scrubot enters the scene.\nScrubot\n> Mind the floor" in xp.last


async def test_the_log_pages_through_what_that_viewer_saw(quick):
    for number in range(12):
        await quick.ann.do("roll", skill="Violence", intent=f"try {number}.")
    await pass_note(quick.bob, "for Cy alone", to="Cy")
    logs = {
        p: "\n".join(await every_page(p, await p.do("log")))
        for p in (quick.ann, quick.cy, quick.gm)
    }
    assert [logs[quick.ann].count(f"try {number}.") for number in range(12)] == [1] * 12
    assert ["for Cy alone" in log for log in logs.values()] == [False, True, True]
    assert ["margin" in log for log in logs.values()] == [False, False, True]


async def test_the_screen_shows_secrets_and_what_waits_and_works_from_a_dm(xp):
    await pass_note(xp.bob, "psst")
    await xp.gm.do("round")
    await xp.ann.press("Do nothing")
    screen = await xp.gm.do_in(xp.gm.member.user.dm_channel, "screen")
    for fact in (
        "Tension 5",
        "notes from Bob (1)",
        "The round: Bob-R-ZAP-1, Cy-R-ZAP-1",
        "Power 10",
    ):
        assert fact in screen.text
    await xp.gm.fill(await xp.gm.press("Award", screen), who=["Ann", "Cy"], points="4")
    await xp.gm.fill(await xp.gm.press("Scene", screen), preset="Sewers")
    assert await xp.perversity(xp.cy) == 33
    await xp.refused(
        xp.gm.fill(await xp.gm.press("Award", screen), who="Ann", points="two"),
        "not a whole number",
    )


@pytest.mark.parametrize("system", ["xp", "214"])
async def test_the_screen_and_roster_page_at_12_players_and_50_npcs(table, system):
    names = [f"{'_*' * 9}{number:02}" for number in range(62)]
    await table.start(system, names=names[:12])
    await table.gm.do("character give", who="everyone", item="*" * 40, truth="_" * 300)
    for name in names[12:]:
        await table.gm.do("character npc", name=name, reveal=True)
    await table.refused(table.gm.do("character npc", name="One more"), "at most 50")
    for command, button, pages in (("screen", "Next", 9), ("team", "More", 6)):
        page, seen = await table.gm.do(command), ""
        for _ in range(pages):
            seen += page.text
            page = await table.gm.press(button, page)
        assert all(name in seen for name in names)
        assert f"Page 1 of {pages}" in page.text
    await table.gm.do("mission")
    await table.gm.press(
        "Confirm", await table.gm.press("Declassify", await table.gm.do("debrief"))
    )
    assert all(name in table.last for name in names[:12])


async def test_the_screen_calls_for_checks_without_typing(quick):
    screen = await quick.gm.do("screen")
    quick.dice.d20(12, 3, 9)
    await quick.gm.fill(await quick.gm.press("Call", screen), skill="Stealth", who=["Ann", "Cy"])
    assert quick.last == (
        "The GM calls for Stealth\nAnn-R-ZAP-1 · ❌ Failure\nCy-R-ZAP-1 · ✅ Success"
    )
    posted = quick.channel_text
    form = await quick.gm.do("call")
    await quick.gm.fill(form, skill="Stealth", who="Bob", secret="Without")
    assert "margin +1" in quick.gm_last
    assert quick.channel_text == posted


async def test_the_screen_calls_for_challenges_too(t214):
    form = await t214.gm.press("Call", await t214.gm.do("screen"))
    await t214.gm.fill(form, skill="Duck", stakes="A haircut")
    assert "Cy-R-ZAP-1\n“Duck”\nAt stake: A haircut" in t214.last


@pytest.mark.parametrize("second", ["Yes", "No", "Later", "Secret roll"])
async def test_a_note_takes_one_quick_answer(xp, second):
    await xp.ann.fill(await xp.ann.do("note"), text="May I?")
    note = xp.stale(xp.gm.dms[-1])
    await xp.gm.press("Yes")
    mail = joined(xp.ann.dms)
    await xp.refused(note.press(xp.gm, second), "answered that note already")
    assert joined(xp.ann.dms) == mail
