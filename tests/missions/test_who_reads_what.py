"""Settling text in doubt, text for one player, and orders that go only where they are meant to."""

import pytest

from tests import lift, limits
from tests.table import downloads, joined

DEPOT = "# Tea\nNotes.\n\n## Scene: Depot\nTension: 4\n\n"
PREGENS = "\n\n## Pregens\n### Ivy-R-LEE-1\nSociety: Psion\n### Luca-R-LEE-1\nSociety: Communists\n"


async def load(table, source, page=None):
    card = await lift.load(table.gm, ("tea.md", source.encode()))
    return await table.gm.choose("Contents", page, card) if page else card


async def more(table, label, page):
    menus = [part["placeholder"] for part in page.shown.parts if "placeholder" in part]
    return await table.gm.choose(menus[-1], label, page)


def blue(page):
    return [part["label"] for part in page.shown.parts if part.get("style") == 1]


def orders_of(person):
    return [dm.markdown.partition(">>> ")[2] for dm in person.dms if "Secret orders" in dm.text]


async def test_a_doubt_is_counted_marked_held_and_settled_in_one_tap(xp):
    gm, source = xp.gm, DEPOT + "> Crates.\n> **Guard:** Halt!"
    preview = await gm.do("mission", file=("tea.md", source.encode()))
    assert "1 passage in doubt" in preview.text
    page = await gm.choose("Contents", "2. ❓ Scene", await gm.press("Confirm", preview))
    assert "❓ In doubt · a bold or italic lead-in\nGuard: Halt!" in page.text
    old = xp.stale(page.shown)
    await gm.press("For the players", page)
    assert "❓" not in page.text
    await xp.refused(old.press(gm, "Only me"), "settled already")
    await xp.refused(old.press(gm, "Begin scene"), "out of date")
    await gm.press("Begin scene", page)
    assert "Crates.\nGuard: Halt!" in xp.last

    (saved,) = (await downloads(await gm.press("Download", page))).items()
    again = await gm.do("mission", file=saved)
    assert "doubt" not in again.text
    assert "✓ read out" in (await gm.press("Confirm", again)).text


async def test_begin_scene_and_read_out_leave_a_doubt_behind(xp):
    page = await load(xp, DEPOT + "> Crates. ||A bomb.||\n\nThen:\n\n> Tea. ^[Poison.]", "2.")
    for label in ("Begin scene", "Read out 2", "Only me 1", "Only me"):
        await xp.gm.press(label, page)
    assert "Crates." in xp.channel_text
    assert xp.last.endswith("Tea.")
    assert not any(word in xp.channel_text for word in ("bomb", "Poison"))
    assert page.text.count("✓ read out") == 2
    assert "Only you\n||A bomb.||" in page.text


async def test_all_of_a_kind_are_settled_at_once_but_never_another_kind_inside_one(xp):
    quotes = [
        "**Guard:** One.",
        "**Guard:** Two.",
        "**Cook:** Three. ||Hush.||",
        "##### Sidebar\n> Hush.",
    ]
    source = DEPOT + "".join(f"> {quote}\n## Page {n}\n" for n, quote in enumerate(quotes))
    page = await load(xp, source, "2.")
    assert {"All 2 like it: players", "All 3 like it: only me"} <= set(page.shown.buttons)
    old = xp.stale(page.shown)
    await xp.gm.press("All 2 like it: players", page)
    await xp.refused(old.press(xp.gm, "All 3 like it"), "settled already")
    contents = next(part for part in page.shown.parts if part.get("placeholder") == "Contents…")
    assert [o["label"][0] for o in contents["options"] if "❓" in o["label"]] == ["4", "5"]


async def test_a_button_for_all_of_a_kind_settles_no_more_than_it_counted(xp):
    source = DEPOT + "> ||One.||\n## Two\n> ||Two.||"
    page = await load(xp, source, "2.")
    old = xp.stale(page.shown)
    await load(xp, source + "\n\n> ||Hush.||")
    await xp.refused(old.press(xp.gm, "All 2 like it: players"), "out of date")


async def test_a_page_full_of_doubts_fits_and_is_settled_to_its_end(xp):
    page = await load(xp, DEPOT + "".join(f"> Box {n}. ||Hush {n}.||\n\n" for n in range(9)), "2.")
    settled = 0
    while xp.gm.can_press("Only me", page) or xp.gm.can_press("Next", page):
        assert limits.message_faults(page.shown.message.components) == []
        settled += xp.gm.can_press("Only me", page)
        await xp.gm.press("Only me" if xp.gm.can_press("Only me", page) else "Next", page)
    assert settled == 9


async def test_any_text_is_changed_either_way_from_the_menu(xp):
    gm, page = xp.gm, await load(xp, DEPOT + "> Crates.\n\nA label says TEA.", "2.")
    opened = await more(xp, "Change who reads", page)
    await gm.fill(await more(xp, "Change who reads", page), texts="📣 Crates", choice="Only me")
    await xp.refused(gm.fill(opened, texts="🔒 A label", choice="For the players"), "out of date")
    form = await more(xp, "Change who reads", page)
    await xp.refused(gm.fill(form, texts="🔒 Crates", choice="Only me"), "change nothing")
    form = await more(xp, "Change who reads", page)
    await gm.fill(form, texts="🔒 A label", choice="For the players")
    await gm.press("Begin scene", page)
    assert "A label says TEA." in xp.last
    assert "Crates" not in xp.channel_text


async def test_text_for_one_player_cannot_be_posted(xp):
    page = await load(xp, DEPOT + "For one player: A memo.\n\n> Crates.", "2.")
    await xp.gm.press("Begin scene", page)
    assert "Crates." in xp.last
    form = await xp.gm.press("Choose a player", page)
    assert "whole table" not in str(form.result.modal)
    await xp.gm.fill(form, to="Bob")
    assert "A memo." in xp.bob.dms[-1].text
    assert "memo" not in xp.channel_text + joined(xp.ann.dms)
    assert "For one player · ✓ sent in private" in page.text


async def test_the_directors_memo_is_for_one_player(xp):
    page = await xp.gm.do("mission", name="In Good Condition")
    await xp.gm.choose("Contents", "12.", page)
    await xp.gm.press("Begin scene", page)
    assert blue(page) == ["Choose a player"]
    assert "Memo to self" in page.text
    assert "Memo to self" not in xp.channel_text


@pytest.mark.parametrize("change", ["none", "edit", "reload"])
async def test_what_was_sent_in_private_is_passed_over(xp, change):
    gm, source = xp.gm, DEPOT + "> You alone smell the gas.\n\nThen:\n\n> It ignites."
    page = await load(xp, source, "2.")
    old = xp.stale(page.shown)
    await gm.fill(await gm.choose("Use a", "Read aloud 1", page), to="Ann")
    reworded = source.replace("the gas", "the gas leak")
    if change == "edit":
        await gm.fill(await gm.press("Edit", page), text=reworded.partition("Notes.")[2])
    elif change == "reload":
        page = await load(xp, reworded)
    assert blue(page) == ["Begin scene"]
    await (old.press(gm, "Begin scene") if change == "none" else gm.press("Begin scene", page))
    assert "Depot" in xp.last
    assert not any(word in xp.channel_text for word in ("gas", "ignites"))
    assert blue(page) == ["Read out 2"]


async def test_an_old_blue_button_does_not_post_what_has_since_been_sent_in_private(xp):
    page = await load(xp, "# Tea\n> You alone smell gas.")
    old = xp.stale(page.shown)
    await xp.gm.fill(await xp.gm.choose("Use a", "Read aloud", page), to="Ann")
    await xp.refused(old.press(xp.gm, "Read out"), "for chosen players")
    await xp.gm.press("Read out", page)
    assert "smell gas" in xp.last


async def test_an_order_in_doubt_waits_whole_while_the_others_go(xp):
    source = "# Tea\nNotes.\n## Orders\nAnn: ~~Kill Bob.~~ Protect Bob.\nAnyone: Drink up."
    page = await load(xp, source)
    old = xp.stale(page.shown)
    await xp.gm.press("Send all orders", page)
    assert (orders_of(xp.ann), orders_of(xp.bob)) == ([], ["Drink up."])
    assert "Orders for Ann-R-ZAP-1 wait: text on page 2 is in doubt" in page.text
    await xp.refused(old.press(xp.gm, "Send all orders"), "Ann-R-ZAP-1 wait for you")
    await xp.gm.press("Next", page)
    assert "“For the players” adds it to the order for Ann." in page.text
    for label in ("For the players", "Send all orders"):
        await xp.gm.press(label, page)
    assert (orders_of(xp.ann), orders_of(xp.bob)) == (["~~Kill Bob.~~ Protect Bob."], ["Drink up."])


@pytest.mark.parametrize(
    ("label", "anns", "bobs"),
    [
        ("For the players", "Go.", "Kill Ann."),
        ("Part of the order for Ann", "Go.\nBob: Kill Ann.", "Wait."),
        ("Only me", "Go.", "Wait."),
    ],
)
async def test_a_players_name_inside_an_order(xp, label, anns, bobs):
    page = await load(xp, "# Tea\n## Orders\nAnn: Go. Bob: Kill Ann.\nAnyone: Wait.")
    assert "“For the players” makes it an order for Bob." in page.text
    await xp.gm.press("Send all orders", page)
    assert (orders_of(xp.ann), orders_of(xp.bob), orders_of(xp.cy)) == ([], [], ["Wait."])
    await xp.gm.press(label, page)
    await xp.gm.press("Send all orders", page)
    assert (orders_of(xp.ann), orders_of(xp.bob)) == ([anns], [bobs])


async def test_the_gm_reads_exactly_what_each_player_will_get(xp):
    source = "# Tea\n## Orders\nCy: Go. ||x||\n"
    source += "Anyone: Trip {rival}. {form: Peer review}\nEnclosed: 2 mops"
    page, before = await load(xp, source), joined(xp.ann.dms)
    shown = await more(xp, "Read each player's orders", page)
    assert (await more(xp, "Read each player's orders", page)).text == shown.text
    assert joined(xp.ann.dms) == before
    assert "Enclosed: mops \xd72, Peer review" in shown.text
    assert "Orders for Cy-R-ZAP-1 wait" in shown.text
    read = shown.shown.markdown
    await xp.gm.press("Send all orders", shown)
    for person in (xp.ann, xp.bob):
        (letter,) = [dm.markdown for dm in person.dms if "Secret orders" in dm.text]
        assert (
            f"### {person.name}-R-ZAP-1 will read\n{letter.partition(chr(10) + 'You now')[0]}\n"
            in read
        )
    assert "Sent already: Ann-R-ZAP-1, Bob-R-ZAP-1" in (await more(xp, "Read each", page)).text


async def test_only_an_exact_name_gets_an_order(table):
    await table.start(names=())
    page = await load(table, f"# Tea\n## Orders\nLucas: Kill Luca.{PREGENS}")
    for name in ("Luca", "Lucas"):
        await table.seat(name)
    await table.gm.press("Send all orders", page)
    assert (orders_of(table.luca), orders_of(table.lucas)) == ([], ["Kill Luca."])


@pytest.mark.parametrize(("pregens", "sent_first"), [(PREGENS, False), (PREGENS, True), ("", True)])
async def test_an_order_follows_its_character_through_a_rename(table, pregens, sent_first):
    await table.start(names=())
    page = await load(table, f"# Tea\n## Orders\nIvy: Fetch the urn.\nAnyone: Wait.{pregens}")
    first = await table.seat("Ivy")
    if sent_first:
        await table.gm.press("Send all orders", page)
    await table.set("Ivy", name="Rose")
    second = table.room.person("Bob")
    await second.do("join", name="Ivy")
    await table.gm.press("Send all orders", await table.gm.do("mission"))
    assert (orders_of(first), orders_of(second)) == (["Fetch the urn."], ["Wait."])


async def test_a_name_that_could_be_a_society_or_a_player_waits(table):
    await table.start(names=("Mystic", "Bob"))
    await table.set("Mystic", society="Psion")
    await table.set("Bob", society="Mystics")
    page = await load(table, "# Tea\n## Orders\nMystic: Kill Bob.")
    assert "Bob-R-ZAP-1 wait: “Mystic” on page 1 could be a player or a society" in page.text
    assert not table.gm.can_press("Send all orders", page)


async def test_a_form_goes_without_its_asides_and_an_order_waits_for_it(xp):
    source = (
        "# Tea\n## Form: Visa\n1. Who pressed it? (GM: Ivy)\n2. Why? ||Spite.||\n\n"
        "GM notes:\n- shoot whoever names Otis\n## Form: Slip\n1. ||All of it?||\n"
    )
    page = await load(xp, source)
    assert "Only you, but for what follows ✉️\n1. ✉️ Who pressed it? 🔒 (GM: Ivy)" in page.text
    assert "in doubt was left out" in (await xp.gm.press("Send form", page)).text
    assert "Who pressed it?" in xp.ann.dms[-1].text
    assert not any(word in joined(xp.ann.dms) for word in ("Ivy", "Spite", "Otis"))
    await xp.refused(xp.gm.do("form", name="Slip"), "yours or in doubt")
    page = await load(xp, source + "## Orders\nAnn: Sign. {form: Visa}")
    assert "Orders for Ann-R-ZAP-1 wait: text on page 1" in page.text


@pytest.mark.parametrize("system", ["xp", "214"])
async def test_a_background_that_is_settled_late_reaches_its_player(table, system):
    await table.start(system, names=())
    source = "# Tea\n## Pregens\n### Ivy\nBackground: A clerk. Secret: a spy.\nGear: ||mop||"
    page, ivy = await load(table, source), await table.seat("Ivy")
    assert "spy" not in (await ivy.do("sheet")).text
    await table.gm.press("For the players 1", page)
    assert "A clerk. Secret: a spy." in ivy.dms[-1].text
    await table.gm.press("For the players", page)
    assert "That does not reach Ivy" in page.text


async def test_a_remark_on_a_location_is_not_told(xp):
    page = await load(xp, "## Scene: One\nLocation: Canteen (secretly a Commie base)")
    assert "The table is told “Canteen”, without the part in doubt." in page.text
    await xp.gm.press("Begin scene", page)
    assert "Canteen" in xp.last
    assert "Commie" not in xp.channel_text


async def test_the_roster_and_a_thief_see_no_codes(xp):
    await xp.gm.do("mission", name="In Good Condition")
    await xp.gm.do("character npc", name="Aubrey", reveal=True)
    roster = (await xp.ann.do("team")).text
    assert "Armour" in roster
    form = await xp.ann.press("Aubrey", await xp.ann.press("Steal", await xp.ann.do("gear")))
    assert "Whatever they hide" in str(form.result.modal)
    assert not any(code in roster + str(form.result.modal) for code in ("E6 ", "I6 "))


async def test_all_of_a_kind_with_other_labels_are_listed_before_they_go_to_the_players(xp):
    page = await load(xp, DEPOT + "> Guard: Halt.\n## Two\n> Spielleiter: Hush.", "2.")
    asked = await xp.gm.press("All 2 like it: players", page)
    assert "• Guard: Halt.\n• Spielleiter: Hush." in asked.text
    assert "❓ In doubt" in (await xp.gm.press("Back", asked)).text
    asked = await xp.gm.press("All 2 like it: players", page)
    assert "Read aloud" in (await xp.gm.press("Confirm: all 2", asked)).text


@pytest.mark.parametrize("shape", ["**{}:** Halt.", "##### {}\n> Halt.", "Halt ({}: now)."])
async def test_a_list_of_doubts_is_confirmed_only_as_it_was_read(xp, shape):
    source = DEPOT + f"> {shape.format('Guard')}\n## Two\n> {shape.format('Cook')}"
    asked = await xp.gm.press("All 2 like it: players", await load(xp, source, "2."))
    old = xp.stale(asked.shown)
    await load(xp, source.replace("Cook", "Spielleiter"))
    assert "Spielleiter" in (await old.press(xp.gm, "Confirm: all 2")).text


async def test_the_menu_reaches_texts_past_its_first_list(xp):
    page = await load(xp, "# Tea\n" + "".join(f"Box {n}.\n\n" for n in range(30)))
    form = await more(xp, "Change who reads", page)
    page = await xp.gm.fill(form, more_texts="🔒 Box 27.", choice="For the players")
    await xp.gm.press("Read out", page)
    assert xp.last.endswith("Box 27.")
    assert xp.channel_text.count("Box") == 1


async def test_an_undo_does_not_change_who_reads_a_background(table):
    await table.start(names=())
    source = "# Tea\n## Pregens\n### Ivy\nTic: Hums. ||Off key.||\nBackground: A cook."
    page, ivy = await load(table, source), await table.seat("Ivy")
    await table.set("Ivy", Power=9)
    await table.gm.press("For the players", page)
    form = await more(table, "Change who reads", page)
    await table.gm.fill(form, texts="✉️ A cook", choice="Only me")
    told = len(ivy.dms)
    assert "(Power)" in (await table.gm.press("Undo it", await table.gm.do("undo"))).text
    sheet = (await ivy.do("sheet")).text
    assert ("Off key" in sheet, "A cook" in sheet, len(ivy.dms)) == (True, False, told)


async def test_a_background_written_by_hand_is_left_alone_and_the_gm_is_told(table):
    await table.start(names=())
    page = await load(table, "# Tea\n## Pregens\n### Ivy\nBackground: A cook. ||A spy.||")
    ivy = await table.seat("Ivy")
    await table.set("Ivy", background="A poet.")
    await table.gm.press("For the players", page)
    assert "That does not reach Ivy" in page.text
    assert "A poet." in (await ivy.do("sheet")).text


async def test_the_original_file_corrected_keeps_the_choices_made_since(xp):
    source = (
        DEPOT + "> It is a trpa, as nobody knows.\n\nOr:\n\n> **Guard:** Halt.\n\nOr:\n\n> Gone."
    )
    page = await load(xp, source, "2.")
    await xp.gm.press("For the players", page)
    form = await more(xp, "Change who reads", page)
    await xp.gm.fill(form, texts=["📣 It is", "📣 Gone"], choice="Only me")
    corrected = source.replace("trpa", "trap").replace("Gone.", "Quite other words.")
    preview = await xp.gm.do("mission", file=("tea.md", corrected.encode()))
    assert "You kept “Gone.” from the table" in preview.text
    await xp.gm.press("Begin scene", await xp.gm.press("Confirm", preview))
    assert "Halt." in xp.last
    assert "trap" not in xp.channel_text


@pytest.mark.parametrize("change", ["a download", "a title", "a speaker", "its shape"])
async def test_only_me_holds_through_a_change_to(xp, change):
    source = DEPOT + "> Crates.\n> **Otis:** I did it.\n\nThen:\n\n> He is the traitor."
    page = await load(xp, source, "2.")
    await xp.gm.press("Only me", page)
    (saved,) = (await downloads(await xp.gm.press("Download", page))).values()
    await xp.gm.fill(await more(xp, "Change who", page), texts="📣 He is", choice="Only me")
    corrected = {
        "a download": saved.decode().replace("Crates", "Boxes"),
        "a title": source.replace("# Tea", "# Tea Time"),
        "a speaker": source + "\n## NPCs\n### Otis\nViolence 9",
        "its shape": saved.decode().replace("**Otis:** ", ""),
    }
    page = await load(xp, corrected[change], "2.")
    assert ("you kept some of this line" in page.text) == (change == "its shape")
    await xp.gm.press("Begin scene", page)
    assert not xp.gm.can_press("Read out", page)
    assert ("Boxes." if change == "a download" else "Crates.") in xp.last
    assert "did it" not in xp.last


async def test_a_later_quote_does_not_open_a_scene_whose_first_is_in_doubt(xp):
    page = await load(xp, DEPOT + "> **Guard:** Halt.\n\nIf they run:\n\n> He fires.", "2.")
    await xp.gm.press("Begin scene", page)
    assert "Depot" in xp.last
    assert "fires" not in xp.channel_text


@pytest.mark.parametrize("place", ["(GM: wherever)", "Base <!-- who reads: only me -->"])
async def test_a_location_that_is_kept_does_not_give_way_to_the_heading(xp, place):
    page = await load(xp, f"# Scene: Otis betrays them\nLocation: {place}\n\n> Hi.")
    await xp.gm.press("Begin scene", page)
    assert "Somewhere" in xp.last
    assert "betrays" not in xp.last


async def test_keeping_one_order_holds_no_other_and_one_for_nobody_is_named(xp):
    page = await load(xp, "# Tea\n## Orders\nAnn: Kill Bob.\nBob: Run.\nZed: Hide.")
    page = await xp.gm.fill(await more(xp, "Change who", page), texts="✉️ Kill", choice="Only me")
    shown = await more(xp, "Read each player's orders", page)
    assert "Not sent, as nobody has this name: Zed\n" in shown.text
    await xp.gm.press("Send all orders", shown)
    assert (orders_of(xp.ann), orders_of(xp.bob)) == ([], ["Run."])


async def test_one_line_of_a_quote_can_be_for_one_player(xp):
    page = await load(xp, DEPOT + "> A door. ||Ajar.||\n> Ann only: It is yours.", "2.")
    form = await more(xp, "Change who reads", page)
    await xp.refused(xp.gm.fill(form, texts="❓ ||Ajar", choice="For one player"), "whole lines")
    form = await more(xp, "Change who reads", page)
    page = await xp.gm.fill(form, texts="❓ Ann only", choice="For one player")
    await xp.gm.fill(await xp.gm.press("Choose a player", page), to="Ann")
    await xp.gm.press("Begin scene", page)
    assert xp.ann.dms[-1].text.count("It is yours.") == 1
    assert "A door." in xp.last
    assert "yours" not in xp.channel_text


async def test_orders_that_changed_since_they_were_read_are_not_sent(xp):
    await xp.set("Ann", society="Mystics")
    page = await load(xp, "# Tea\n## Orders\nMystics: Dream.\nPsion: Bend.\nAnyone: Wait.")
    shown = await more(xp, "Read each", page)
    await xp.set("Ann", society="Psion")
    await xp.refused(xp.gm.press("Send all orders", shown), "changed since you read it")


async def test_a_side_of_a_quarrel_that_the_gm_keeps_holds_nobody_up(table):
    await table.start(names=("Ann", "Bob"))
    source = "# Tea\n## Orders\nAnyone: Wait.\n### Quarrel: Q\nFirst: ||Pull.||\nSecond: Push."
    page = await load(table, source, "2.")
    for label in ("Only me", "Send all orders"):
        await table.gm.press(label, page)
    assert "❓" not in page.text
    sent = "".join(orders_of(table.ann) + orders_of(table.bob))
    assert ("Wait." in sent, "Push." in sent, "Pull." in sent) == (True, True, False)


async def test_a_long_scenes_later_page_never_tells_its_hidden_heading(xp):
    page = await load(xp, "## Scene: The ambush\nLocation: Hall\n\n" + "Some notes here.\n\n" * 200)
    await xp.gm.press("Begin scene", await xp.gm.press("Next", page))
    assert "Hall" in xp.last
    assert "ambush" not in xp.channel_text
