"""Running notes that have no marks, by pointing at their paragraphs and at the people they name."""

from contextlib import contextmanager

import pytest

from rules.kernel.events import TABLE
from rules.kernel.queries import LatestOfKind
from tests.table import joined

PROSE = """# Soup Kitchen

## The canteen, where the traitor waits

The canteen smells of **boiled algae**. A queue winds twice round the vats.

The soup is poisoned, and the cook knows.

A nervous clerk, Vic-B-ZAP-4, counts the spoons. He is two short. The tiles are green.

Find the recipe before {rival} does, and eat it.

- Ladle of Truth (S3K impact): it bends when its holder lies.
- A second apron

The cook waves. (GM: She is a Communist.) She has ~~three~~ two arms.

**Scrubber Nine.** A bot that has seen too much. Violence 12. Gear: mop

## The vats

Vic-B follows them in, whistling.
"""
USE = "Use a paragraph"


@contextmanager
def taking(gm, interactions):
    before = gm.interactions
    yield
    assert gm.interactions - before == interactions


async def load(table, text=PROSE, name="soup.md"):
    return await table.gm.press("Confirm", await table.gm.do("mission", file=(name, text.encode())))


async def use(table, beginning, **answers):
    form = await table.gm.choose(USE, f"¶ {beginning}", table.card)
    return await table.gm.fill(form, **answers)


def choices(shown):
    return [option["label"] for part in shown.parts for option in part.get("options", ())]


def fields(opened):
    return {each["component"]["custom_id"]: each for each in opened.result.modal["components"]}


async def with_prose(table, text=PROSE):
    await load(table, text)
    table.card = table.gm.dms[-1]
    return table


@pytest.fixture
async def soup(xp):
    return await with_prose(xp)


async def test_an_evening_from_unmarked_prose(xp):
    gm = xp.gm
    with taking(gm, 2):
        await with_prose(xp)
    with taking(gm, 2):
        await gm.fill(await gm.press("Begin scene", xp.card), location="Canteen", tension="12")
    assert xp.last.startswith("Canteen\nScene")
    assert (await xp.game()).play.scene.tension == 12
    assert "Tension 12" in xp.card.text
    with taking(gm, 2):
        await use(xp, "The canteen smells", use="Read it")
    assert xp.room.public[-1].markdown.startswith("The canteen smells of **boiled algae**.")
    with taking(gm, 2):
        await use(xp, "The soup", use="Whisper", to="Ann", text="The soup is poisoned.")
    assert xp.ann.dms[-1].text.endswith("\nThe soup is poisoned.")
    with taking(gm, 2):
        await gm.fill(await gm.choose(USE, "Bring on Vic-B-ZAP-4", xp.card), use="An NPC, in sight")
    assert "Vic-B-ZAP-4" in xp.last
    with taking(gm, 2):
        await use(xp, "Find the recipe", use="Send it as secret orders", to="Bob")
    assert "Secret orders" in xp.bob.dms[-1].text
    assert "Find the recipe before" in xp.bob.dms[-1].text
    assert any(f"before {name}-R-ZAP-1 does" in xp.bob.dms[-1].text for name in ("Ann", "Cy"))
    with taking(gm, 2):
        await use(xp, "Ladle", use="Issue it", to="Cy")
    assert "Ladle of Truth" in (await xp.cy.do("sheet")).text
    reworded = PROSE.replace("The canteen, where", "The big canteen, where").replace(
        "twice", "thrice"
    )
    with taking(gm, 2):
        await with_prose(xp, reworded)
    assert "The big canteen" in xp.card.text
    assert "Tension 12" in xp.card.text
    assert not gm.can_press("Begin scene", xp.card)
    assert any(label.startswith("¶ ✓ The canteen smells") for label in choices(xp.card))

    profile = await xp.profile("Vic")
    assert "counts the spoons.\nHe is two short." in profile
    assert "tiles" not in profile
    profile = await xp.profile("Cy")
    assert all(each in profile for each in ("S3K", "it bends when its holder lies"))
    heard = {person: xp.channel_text + joined(person.dms) for person in xp.players}
    heard[xp.cy] += (await xp.cy.do("sheet")).text
    for person, text in heard.items():
        assert not [
            each for each in ("traitor waits", "cook knows", "spoons", "bends") if each in text
        ]
        assert ("poisoned" in text, "recipe" in text) == (person is xp.ann, person is xp.bob)


async def test_the_card_has_two_menus_and_no_button_for_paragraphs(soup):
    assert soup.card.buttons == ["Begin scene", "Jot", "Edit", "Download", "Next"]
    assert sum("options" in part for part in soup.card.parts) == 2


async def test_asides_are_shown_apart_and_are_not_sent(soup):
    form = await soup.gm.choose(USE, "¶ The cook waves", soup.card)
    assert fields(form)["asides"]["component"]["value"] == "(GM: She is a Communist.) ~~three~~"
    await soup.gm.fill(form, use="Read it")
    assert soup.last == "The cook waves. She has two arms."
    assert "Read to the table, without the asides." in soup.card.text


async def test_what_is_moved_into_the_text_is_sent_and_stays_struck(soup):
    await use(soup, "The cook", use="Send it as", to="Ann", text="Count her ~~three~~ two arms.")
    assert "Count her ~~three~~ two arms." in soup.ann.dms[-1].markdown


async def test_typed_text_mentions_nobody_and_loses_no_line(soup):
    await use(soup, "The cook", use="Read it", text="# Notice\n@everyone, <@1> queue.")
    assert soup.room.public[-1].markdown == "**Notice**\n\n@\u200beveryone, \\<@\u200b1> queue."


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"use": "Read it", "to": "Ann"}, "You chose players"),
        ({"use": "Whisper"}, "Choose who gets it"),
        ({"use": "Read it", "text": " "}, "was blank"),
        ({"use": "Read it", "text": "<!-- -->"}, "from 1 to"),
        ({"use": "Issue it", "to": "Ann"}, "Give the thing a name"),
        ({"use": "Issue it", "to": "Ann", "name": "x" * 41}, "too long"),
        ({"use": "An NPC, hidden", "name": "4 guards"}, "For a group"),
        ({"use": "An NPC, hidden"}, "Give the NPC a name"),
        ({"use": "An NPC, hidden", "name": "Ann"}, "already someone called Ann"),
    ],
)
async def test_a_form_that_is_unclear_sends_nothing(soup, answers, cause):
    form = await soup.gm.choose(USE, "¶ The soup", soup.card)
    await soup.refused(soup.gm.fill(form, **answers), cause)


async def test_a_form_for_words_that_have_changed_since_is_refused(soup):
    form = await soup.gm.choose(USE, "¶ The soup", soup.card)
    await load(soup, PROSE.replace("poisoned", "fine"))
    await soup.refused(soup.gm.fill(form, use="Read it"), "out of date")


async def test_an_undo_takes_back_a_reading_and_its_tick(soup):
    await use(soup, "The soup", use="Read it")
    form = await soup.gm.choose(USE, "¶ ✓ The soup", soup.card)
    assert fields(form)["use"]["description"] == "✓ The table has had this."
    await soup.gm.press("Undo", await soup.gm.do("undo"))
    assert "Undone by the GM" in soup.channel_text
    assert "¶ The soup is poisoned, and the cook knows." in choices(soup.card)


async def test_a_paragraph_becomes_an_npc_with_the_stats_in_it(
    t214,
):
    await with_prose(t214)
    await use(t214, "Scrubber", use="An NPC, hidden")
    assert "is ready, and hidden." in t214.card.text
    assert "A bot that has seen too much." in await t214.profile("Scrubber Nine")
    assert "Scrubber" not in t214.channel_text
    assert set(fields(await t214.gm.press("Begin scene", t214.card))) == {"location"}


async def test_whoever_was_brought_on_is_cleared_only_from_a_page_that_does_not_name_them(soup):
    gm = soup.gm
    await gm.fill(await gm.choose(USE, "Bring on Vic", soup.card))
    await gm.fill(await gm.press("Begin scene", soup.card), location="Canteen")
    assert not gm.can_press("Clear", soup.card)
    assert not any(label.startswith("Bring on") for label in choices(soup.card))
    await use(soup, "The cook", use="An NPC, in sight", name="Doris")
    assert not gm.can_press("Clear", soup.card)
    await gm.press("Next", soup.card)
    await gm.fill(await gm.press("Begin scene", soup.card))
    assert "Still here from before: Doris" in soup.card.text
    await gm.press("Clear 1 NPC", soup.card)
    assert "counts the spoons" in await soup.profile("Vic")


async def test_character_npc_offers_whom_the_text_names(soup):
    offered = await soup.gm.member.autocomplete(soup.room.channel, "character npc", "name", "vi")
    assert "Vic-B-ZAP-4" in str(offered)
    await soup.gm.do("character npc", name="Vic")
    profile = await soup.profile("Vic")
    assert all(each in profile for each in ("Vic-B-ZAP-4", "counts the spoons", "whistling"))
    theirs = await soup.ann.member.autocomplete(soup.room.channel, "character npc", "name", "vi")
    assert "Vic" not in str(theirs)


async def test_an_npc_with_stats_is_brought_on_from_their_own_page(xp):
    await with_prose(xp, "# Tea\n## NPCs\n### Clerk\nViolence 17\n")
    await xp.gm.fill(await xp.gm.choose(USE, "Bring on Clerk", xp.card))
    assert "Violence 17" in await xp.profile("Clerk")


async def test_a_page_with_more_paragraphs_than_a_menu_holds(xp):
    await with_prose(xp, "# Stores\n" + "".join(f"- Shelf {n} is bare.\n" for n in range(60)))
    assert len(choices(xp.card)) == 25
    with taking(xp.gm, 3):
        listing = await xp.gm.choose(USE, "All paragraphs", xp.card)
        form = await xp.gm.choose("Part 3: ¶ Shelf 50", "¶ Shelf 59", listing)
        await xp.gm.fill(form, use="Read it")
    assert xp.last == "Shelf 59 is bare."
    assert xp.gm.can_press("Edit", xp.card)


QUOTED = "# Tea\n## Scene: Depot\nTension: 3\n\n> Crates of tea.\n>\n> One of them ticks.\n"


async def test_begin_scene_passes_over_a_reading_of_which_a_paragraph_was_whispered(xp):
    await with_prose(xp, QUOTED)
    await use(xp, "One of them", use="Whisper", to="Ann")
    await xp.gm.press("Begin scene", xp.card)
    assert "ticks" not in xp.channel_text


async def test_so_it_does_if_the_paragraph_became_a_reading_afterwards(xp):
    await with_prose(xp, QUOTED.replace("> Crates of tea.\n>\n> ", "> **Psst.** "))
    await use(xp, "Psst", use="Whisper", to="Ann")
    await xp.gm.press("For the players", xp.card)
    await xp.gm.press("Begin scene", xp.card)
    assert "ticks" not in xp.channel_text


async def test_a_reading_whose_paragraphs_were_all_read_out_is_not_posted_again(xp):
    await with_prose(xp, QUOTED)
    await use(xp, "Crates", use="Read it")
    assert "✓ read out" not in xp.card.text
    await use(xp, "One of them", use="Read it")
    await xp.gm.press("Begin scene", xp.card)
    assert xp.channel_text.count("Crates of tea") == 1


@pytest.mark.parametrize("whispered", [False, True])
async def test_undone_orders_lose_their_mark_unless_the_text_was_whispered_too(xp, whispered):
    await with_prose(xp, QUOTED)
    await use(xp, "One of them", use="Send it as", to="Ann")
    if whispered:
        await use(xp, "🤫 One of them", use="Whisper", to="Bob")
    await xp.gm.press("Undo", await xp.gm.do("undo"))
    await xp.gm.press("Begin scene", xp.card)
    assert ("ticks" in xp.channel_text) != whispered


async def test_two_open_forms_read_a_paragraph_out_once(soup):
    first, second = [await soup.gm.choose(USE, "¶ The soup", soup.card) for _ in "12"]
    await soup.gm.fill(first, use="Read it")
    await soup.refused(soup.gm.fill(second, use="Read it"), "has had that since")
    await use(soup, "✓ The soup", use="Read it")
    assert soup.channel_text.count("The soup is poisoned") == 2


async def test_a_thing_stays_concealed_under_another_name(xp):
    await with_prose(xp, "# Stores\nCom unit (concealed) - it broadcasts.\n\nGM: It is a test.")
    assert "¶ 🔒 GM: It is a test." in choices(xp.card)
    await use(xp, "Com unit", use="Issue it", to="Bob", name="Radio")
    assert "Radio (concealed) issued to Bob" in xp.card.text
    assert "Radio" not in xp.channel_text


async def test_somebody_comes_on_with_the_stats_from_another_page(xp):
    await with_prose(xp, "# T\n## A\nMeet Vic-B-ZAP-4.\n## B\nVic-B-ZAP-4: Violence 17")
    await xp.gm.fill(await xp.gm.choose(USE, "Bring on Vic", xp.card))
    assert "Skills read: Violence 17." in xp.card.text
    assert "Violence 17" in await xp.profile("Vic")


async def test_one_tension_elsewhere_does_not_make_a_heading_public(xp):
    await with_prose(xp, "# T\n## Vic is the traitor\nSo.\n## Lobby\nTension: 7")
    assert (await xp.gm.press("Begin scene", xp.card)).result.modal
    assert "traitor" not in xp.channel_text


@pytest.mark.parametrize(
    ("text", "caution"),
    [
        ("## A\nFor one player: Hush now.", "one player's secret"),
        ("## Orders\n### Ann\nHush now.", "one player's secret"),
        ('## A\n<span class="hidden">Hush now.</span>', "yours alone"),
    ],
)
async def test_the_menu_and_the_form_warn_of_a_secret(xp, text, caution):
    await with_prose(xp, f"# T\n{text}")
    form = await xp.gm.choose(USE, "¶ 🔒 Hush", xp.card)
    assert caution in fields(form)["use"]["description"]


async def test_an_old_card_uses_its_own_page_even_under_a_new_heading(soup):
    forms = [await soup.gm.choose(USE, each, soup.card) for each in ("¶ The canteen", "Bring on")]
    await load(soup, PROSE.replace("The canteen, where", "The big canteen, where"))
    for form, answers in zip(forms, ({"use": "Whisper", "to": ["Ann", "Cy"]}, {}), strict=True):
        await soup.gm.press("Next", soup.card)
        await soup.gm.fill(form, **answers)
        assert "The big canteen" in soup.card.text
    assert ["boiled algae" in joined(each.dms) for each in soup.players] == [True, False, True]
    assert "counts the spoons" in await soup.profile("Vic")


async def test_each_person_on_a_page_is_offered_unless_they_are_in_its_cast(xp):
    text = (
        "## Scene: A\nCast: Otis\nOtis-G-UPP-3, Al-R-ONE-1 and Bo-R-TWO-1.\n## NPCs\n- Otis-G-UPP-3"
    )
    await with_prose(xp, f"# T\n{text}")
    offered = [label for label in choices(xp.card) if label.startswith("Bring on")]
    assert offered == ["Bring on Al-R-ONE-1…", "Bring on Bo-R-TWO-1…"]


async def test_an_npc_and_an_order_have_the_text_as_it_was_trimmed(soup):
    await use(soup, "The cook", use="An NPC, in sight", name="Doris", text="She *hums*.")
    assert "Doris" in soup.last
    assert "She hums. (GM: She is a Communist.) ~~three~~" in " ".join(
        (await soup.profile("Doris")).split()
    )
    await use(soup, "The canteen", use="Send it as", to="Ann")
    assert "smells of boiled algae." in soup.ann.dms[-1].markdown


async def test_copied_words_are_the_missions_and_added_ones_are_the_gms(xp):
    await with_prose(xp)
    await use(xp, "The soup", use="Read it", text="The soup is")
    await use(xp, "The canteen", use="Read it", text="Fresh words.")
    game = await xp.game()
    cards = await xp.room.bot.games.answer(game.id, LatestOfKind(TABLE, ("Presented",), 2))
    assert [entry.event.reading.by == game.gm for entry in cards] == [True, False]
