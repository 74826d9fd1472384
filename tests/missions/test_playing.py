"""A prepared mission, played from its upload to its debriefing, and the page card's buttons."""

import re
from contextlib import contextmanager

import pytest

from tests import lift

SIX = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo")


@contextmanager
def taking(person, interactions):
    before = person.interactions
    yield
    assert person.interactions - before == interactions


@pytest.fixture
async def page(xp):
    """The machine room's card, in a game that has Ann, Bob and Cy."""
    return await xp.gm.press("Next", await lift.load(xp.gm))


@pytest.mark.parametrize("system", ["xp", "214"])
async def test_an_evening_from_upload_to_debriefing(table, system):
    await table.start(system, names=())
    gm, players = table.gm, [table.room.person(name) for name in SIX]
    opening = table.channel_text
    with taking(gm, 2):
        preview = await gm.do("mission", file=lift.file())
        assert "8 scenes, 6 characters, 2 NPCs, 2 handouts, 3 orders" in preview.text
        page = await gm.press("Confirm", preview)
    assert "formed a government" in page.text
    assert table.channel_text == opening
    await table.refused(gm.press("Send all orders", page), "Nobody has joined")

    with taking(gm, 0):
        await players[0].do("join", name="ivy")
        await players[1].press("Max", await players[1].press("Join", table.room.public[0]))
        for player in players[2:]:
            await player.press("At random", await player.do("join"))
    team = (await players[0].do("team")).text
    assert all(name in team for name in lift.PREGENS)
    sheet = (await players[0].do("sheet")).text
    assert "Ivy signed the safety report" in sheet
    assert "did not read it" not in sheet
    assert "did not read it" in await table.profile("Ivy")

    with taking(gm, 1):
        await gm.press("Send all orders", page)
    assert all("Secret orders" in player.dms[-1].text for player in players)
    assert "the lift's brain" in players[0].dms[-1].text
    with taking(gm, 2):
        await gm.press("Begin scene", await gm.press("Next", page))
    assert "Machine room" in table.last
    assert "laundry on it.\n\nA voice from the shaft" in table.last
    assert "**sings**" in table.room.public[-1].markdown
    screen = await gm.do("screen")
    assert ("Tension 4" in screen.text) == (system == "xp")
    npcs = (await gm.press("Next", screen)).text
    assert all(name in npcs for name in ("Otis-G-UPP-3", "Lift guard 1–4"))
    assert table.channel_text.count("A new mission") == (system == "214")

    with taking(gm, 1):
        await gm.press("Show", page)
    assert await lift.picture_on(table.room.public[-1]) == lift.png("shaft")
    with taking(gm, 1):
        await gm.do("say", picture=("secret door.png", lift.png("own")))
    assert await lift.picture_on(table.room.public[-1]) == lift.png("own")
    with taking(gm, 2):
        form = await gm.do("character paste")
        await gm.fill(form, block="Vic-B-ZAP-4\nViolence 12. Access 7\nOwns the stairs.")
    assert "Owns the stairs" in await table.profile("Vic")

    await table.configure(window=0)
    if system == "xp":
        await players[0].do("roll", skill="Bootlicking")
    else:
        await players[0].do("challenge", goal="pull the brake", cards="none")
    assert "Ivy-R-LEE-1" in table.last
    await gm.press("Read out", page)
    assert table.last == "The brake screams."
    for number in range(2, 9):
        await gm.press("Begin scene", await gm.press("Next", page))
        assert f"Scene {number}" in table.last
    assert table.channel_text.count("A new mission") == (system == "214")
    before_the_end = table.channel_text + str([m.message.attachments for m in table.room.public])
    for secret in ("Otis", "guard", "brake works", "hatch", "secret door", "shaft.", "override"):
        assert secret not in before_the_end

    asked = await gm.press("Declassify", await gm.do("debrief"))
    assert "The Quiet Lift" in asked.text
    closed = await gm.press("Confirm", asked)
    assert "Ivy-R-LEE-1" in table.last
    assert "did not read" not in table.last
    assert "Floor 8" in (await gm.press("Bring back The Quiet Lift", closed)).text


async def test_the_card_tells_the_gms_text_from_the_tables_and_leads_with_the_next_step(xp, page):
    assert re.search(r"Read aloud 1.*\n> The cable sings", page.text)
    assert "Only you\nThe brake works" in page.text
    assert "The table is told “Machine room”" in page.text
    assert page.shown.buttons[:3] == ["Begin scene", "Show", "Read out 2"]
    assert await lift.picture_on(page.shown) == lift.png("shaft")
    for label, following in (("Begin scene", "Show"), ("Show", "Read out 2"), ("Read", "Next")):
        await xp.gm.press(label, page)
        assert [part["label"] for part in page.shown.parts if part.get("style") == 1] == [following]
    assert not xp.gm.can_press("Deal characters", page)
    assert "The table is told the heading, “The lobby”" in (await xp.gm.press("Next", page)).text


async def test_the_card_in_the_gms_dms_turns_in_place_and_outlives_a_restart(xp, page):
    (card,) = [dm for dm in xp.gm.dms if "The Quiet Lift" in dm.text]
    await xp.room.restart()
    mail, posted = len(xp.gm.dms), xp.channel_text
    await xp.gm.press("Next", card)
    assert "A queue has formed" in card.text
    assert await lift.picture_on(card) == lift.png("manifest")
    await xp.gm.choose("Contents", "9. Scene: Floor 8", card)
    assert card.message.attachments == []
    assert (len(xp.gm.dms), xp.channel_text) == (mail, posted)
    await xp.gm.press("Begin scene", await xp.gm.do("mission"))
    assert "The doors open on floor 8" in xp.last
    assert "scene begun" in card.text


async def test_a_scene_is_paid_for_once_and_undone_in_one_step(xp, page):
    before, twice = (await xp.game()).play, xp.stale(page.shown)
    await xp.gm.press("Begin scene", page)
    await xp.refused(twice.press(xp.gm, "Begin scene"), "begun already")
    assert await xp.perversity(xp.ann) == 29
    await xp.gm.press("Next", page)
    await xp.gm.press("Undo it", await xp.gm.do("undo"))
    assert (await xp.game()).play == before
    assert "The lobby" in (await xp.gm.do("mission")).text
    await xp.gm.press("Begin scene", await xp.gm.press("Back", page))
    assert "The cable sings" in xp.last
    again = await xp.gm.do("mission")
    await xp.gm.choose("Use a", "Begin this scene again", page)
    assert await xp.perversity(xp.ann) == 31
    assert "The cable sings" not in xp.last
    assert len((await xp.game()).play.characters) == 8
    await xp.refused(xp.gm.choose("Use a", "Begin this scene again", again), "begun already")


async def test_a_new_scene_offers_to_clear_the_npcs_of_the_last(xp, page):
    await xp.gm.do("character npc", name="Improvised")
    await xp.gm.press("Begin scene", page)
    await xp.gm.do("say", text="Visas.", speaker="Otis")
    await xp.gm.do("character harm", who="Lift guard 1", condition="Killed")
    await xp.gm.press("Begin scene", await xp.gm.press("Next", page))
    assert "Still here from before: Improvised, Otis-G-UPP-3 · Dead: Lift guard 1" in page.text
    await xp.gm.press("Clear 3 NPCs", page)
    assert xp.last == "No longer in the scene: Otis-G-UPP-3."
    left = [c.name for c in (await xp.game()).play.characters.values() if not c.seat]
    assert left == ["Lift guard 2", "Lift guard 3", "Lift guard 4"]


async def test_a_cast_that_has_no_room_offers_to_clear_the_last(xp):
    source = "# M\n\n## NPCs\n### Bot\nViolence 5\n### Rat\nViolence 2\n### Bat\nViolence 3\n"
    source += "".join(f"## Scene: {npc} hall\nCast: 20 {npc}s\n" for npc in ("Bot", "Rat", "Bat"))
    page = await lift.load(xp.gm, ("m.md", source.encode()))
    await xp.gm.choose("Contents", "4. Scene: Bot", page)
    for label in ("Begin scene", "Next", "Begin scene", "Next"):
        await xp.gm.press(label, page)
    full = await xp.refused(xp.gm.press("Begin scene", page), "at most 50 NPCs")
    await xp.gm.press("Begin scene", await xp.gm.press("Clear them", full))
    assert "Bat hall" in xp.last


async def test_any_page_of_plain_notes_can_be_begun(t214):
    notes = "# Notes\n\n## The cellar\nRats.\n\n> It is damp.\n"
    page = await lift.load(t214.gm, ("notes.txt", notes.encode()))
    assert page.shown.buttons[0] == "Read out"
    assert "Begin scene would tell the table “The cellar”" in page.text
    await t214.gm.press("Begin scene", page)
    assert re.search("The cellar.*It is damp", t214.last, re.DOTALL)


async def test_a_page_does_not_promise_to_read_out_what_has_been_read(t214):
    notes = "# Notes\n\n## The cellar\nRats.\n\n> It is damp.\n"
    page = await lift.load(t214.gm, ("notes.txt", notes.encode()))
    assert "“The cellar”, and read out the first text." in page.text
    await t214.gm.press("Read out", page)
    page = await t214.gm.do("mission")
    assert "Begin scene would tell the table “The cellar”." in page.text
    await t214.gm.press("Begin scene", page)
    assert t214.channel_text.count("It is damp") == 1


async def test_text_and_handouts_go_to_chosen_players_even_with_closed_dms(xp, page):
    posted, mail = xp.channel_text, len(xp.cy.dms)
    xp.close_dms(xp.bob)
    await xp.gm.fill(await xp.gm.choose("Use a", "Handout: send", page), to=["Ann", "Bob"])
    assert await lift.picture_on(xp.ann.dms[-1]) == lift.png("shaft")
    assert await lift.picture_on((await xp.bob.do("inbox")).shown) == lift.png("shaft")
    assert "Bob: DMs closed" in xp.gm_last
    await xp.gm.fill(await xp.gm.choose("Use a", "Read aloud 2: send", page), to="Ann")
    assert "The brake screams" in xp.ann.dms[-1].text
    assert (xp.channel_text, len(xp.cy.dms)) == (posted, mail)
    both = await xp.gm.choose("Use a", "Handout: send", page)
    await xp.refused(xp.gm.fill(both, to=["Ann", "The whole table"]), "not both")
    assert xp.gm.can_press("Show", page)


async def test_a_stale_card_posts_what_it_showed_or_refuses(xp, page):
    old = xp.stale(page.shown)
    await xp.gm.press("Next", page)
    await old.press(xp.gm, "Show")
    assert await lift.picture_on(xp.room.public[-1]) == lift.png("shaft")
    await xp.refused(old.press(xp.gm, "Show"), "had that already")
    form, other = await xp.gm.press("Edit", page), await xp.gm.press("Edit", page)
    text = form.result.modal["components"][0]["component"]["value"]
    await xp.gm.fill(form, text=text.replace("screams", "is a lie").replace("n: 4", "n: 5"))
    await xp.refused(old.press(xp.gm, "Read out"), "out of date")
    await xp.refused(old.press(xp.gm, "Begin scene"), "out of date")
    await xp.refused(xp.gm.fill(other, text="My second thoughts"), "My second thoughts")
    await lift.load(xp.gm, lift.file(lift.source().replace("Ripen them", "Pickle them")))
    await xp.refused(old.press(xp.gm, "Send all orders"), "orders have changed")
    await xp.gm.press("Confirm", await xp.gm.do("mission", new=True))
    await xp.refused(old.press(xp.gm, "Next"), "That mission is over")


async def test_a_wrong_edit_is_refused_with_its_cause_and_handed_back(xp, page):
    form = await xp.gm.press("Edit", page)
    refusal = await xp.refused(
        xp.gm.fill(form, text="## Scene: Roof\nTension: 40\nWind."), "Tension"
    )
    assert refusal.text.endswith("Tension: 40\nWind.")
    await xp.gm.fill(await xp.gm.press("Edit", page), text="## Scene: Roof\nTension: 14\n\n> Wind.")
    await xp.gm.press("Begin scene", page)
    assert re.search("Roof.*Wind", xp.last, re.DOTALL)
    assert (await xp.game()).play.scene.tension == 14


async def test_orders_are_worked_out_when_sent_and_the_most_particular_wins(xp, page):
    await xp.set("Ann", society="Communists", name="Ivy")
    await xp.set("Bob", society="Communists")
    await xp.set("Cy", society="Mystics")
    twice, posted = xp.stale(page.shown), xp.channel_text
    await xp.gm.press("Send all orders", page)
    assert xp.ann.dms[-1].text.endswith("from Communists\n> Bring us the lift's brain.")
    assert "Ripen them" in xp.bob.dms[-1].text
    assert re.search(r"Do not let (Ivy|Bob)-R-ZAP-1 reach", xp.cy.dms[-1].text)
    assert xp.channel_text == posted
    await xp.refused(twice.press(xp.gm, "Send all orders"), "No orders are waiting")
    mail = len(xp.bob.dms)
    await xp.seat("Dee")
    await xp.gm.press("Send all orders", await xp.gm.do("mission"))
    assert "Secret orders" in xp.dee.dms[-1].text
    assert len(xp.bob.dms) == mail


async def test_214_pools_refill_once_when_players_first_hear_of_it_and_again_after_an_undo(t214):
    await t214.set("Ann", Power=0)
    page = await t214.gm.press("Next", await lift.load(t214.gm))
    assert await t214.pools("Ann") == (0, 3)
    await t214.gm.press("Send all orders", page)
    assert await t214.pools("Ann") == (3, 3)
    await t214.gm.press("Undo it", await t214.gm.do("undo"))
    assert await t214.pools("Ann") == (0, 3)
    await t214.gm.press("Begin scene", page)
    assert await t214.pools("Ann") == (3, 3)
    await t214.set("Ann", Power=1)
    await t214.gm.press("Show", page)
    assert await t214.pools("Ann") == (1, 3)


async def test_gear_is_issued_with_its_truth_and_a_concealed_thing_never_reaches_the_table(
    xp, page
):
    form = await xp.gm.choose("Use a", "Issue gear", page)
    await xp.gm.fill(form, items=["Brake spanner", "Tiny camera"], who="Ann")
    assert xp.last == "Ann-R-ZAP-1 now carries: Brake spanner."
    profile = await xp.profile("Ann")
    assert all(fact in profile for fact in ("S5K impact", "made of cheese", "films its owner"))
    sheet = (await xp.ann.do("sheet")).text
    assert "Tiny camera" in sheet
    assert "Tiny camera" in xp.ann.dms[-1].text
    assert "films" not in sheet + xp.ann.dms[-1].text
    assert "Tiny" not in xp.channel_text + (await xp.bob.do("team")).text


async def test_every_one_of_300_pages_is_two_choices_away(xp):
    source = "# Tower\n\n" + "".join(f"## Floor {n}\nDust {n}.\n\n" for n in range(1, 301))
    page = await lift.load(xp.gm, ("tower.md", source.encode()))
    await xp.gm.choose("Other pages", "Pages 276 to 300", page)
    await xp.gm.choose("Contents", "300. Floor 300", page)
    assert "page 300 of 300" in page.text
    assert not xp.gm.can_press("Next", page)
    assert "Dust 299." in (await xp.gm.press("Back", page)).text


async def test_the_fullest_page_is_whole_in_a_reply_a_dm_and_the_inbox(xp):
    quote = "\n".join(f"> - {line} {'word ' * 8}" for line in range(90, 100))
    cast = ", ".join(f"Guard {letter * 12}" for letter in "abcdefghij")
    npcs = "".join(f"### {name}\nViolence 9\n\n" for name in cast.split(", "))
    filler = "".join(f"## {'_*' * 45} {n}\nx\n\n" for n in range(30))
    source = (
        f"# {'*_' * 60}\n\n## Scene: {'_*' * 25}\nCast: {cast}\n\n{quote}\n\n![a](a.png)\n\n"
        f"{quote}\n\n![b](b.png)\n\n{quote}\n\n![c](c.png)\n\n{filler}## NPCs\n\n{npcs}"
        "## Troubleshooters\n\n### Ivy\nOrders: Hide.\n"
    )
    page = await lift.load(xp.gm, lift.zipped(source, a=lift.png(1), b=lift.png(2), c=lift.png(3)))
    for shown in (page.shown, xp.gm.dms[-1], (await xp.gm.do("inbox")).shown):
        assert shown.text.count("- 99") == 3
        assert len(list(shown.parts)) <= 40


async def test_say_keeps_the_gms_formatting_and_never_mentions(xp):
    mention = f"<@{xp.ann.member.id}>"
    await xp.gm.do("say", text=f"**Halt**, [friend](https://example.com) @everyone {mention}")
    said = xp.room.public[-1].markdown
    assert "**Halt**, [friend](https://example.com)" in said
    assert "@everyone" not in said
    assert mention not in said


async def test_say_to_some_players_shows_the_table_nothing_and_reveals_nobody(xp):
    await xp.gm.do("character npc", name="Lurker")
    posted, mail = xp.channel_text, len(xp.cy.dms)
    picture = ("a.png", lift.png(1))
    await xp.gm.do("say", text="Psst", speaker="Lurker", to="Ann, Bob", picture=picture)
    assert "Lurker · in private\n> Psst" in xp.bob.dms[-1].text
    assert await lift.picture_on(xp.ann.dms[-1]) == lift.png(1)
    await xp.gm.fill(await xp.gm.do("say", to="Ann"), text="Only you")
    assert "Only you" in xp.ann.dms[-1].text
    assert (xp.channel_text, len(xp.cy.dms)) == (posted, mail)
    assert "Lurker" not in (await xp.cy.do("team")).text
    await xp.refused(xp.gm.do("say", picture=("a.png", b"not a picture")), "PNG")
    await xp.refused(xp.gm.do("say", picture=("a.png", lift.png(2, 8 * 2**20))), "8 MiB")
    await xp.refused(xp.gm.do("say", text="Hm", to="Lurker"), "The GM plays")
