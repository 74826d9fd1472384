"""A mission in play is corrected: by a file, with Edit, or by bringing back another version."""

import re

import pytest

from tests import lift
from tests.table import downloads, joined

ALERT = "Report to the depot at once, and bring your own mop."
MEMO = "Citizen, you alone are to count the crates, and to tell nobody the number."
NOTES = f"""# The Depot

## Scene 1: Briefing
Location: Room 5
Cast: Otis

> {ALERT}

The officer has lost the paperwork, and hopes that nobody will ask.

> Any questions are to be put in writing.

## Scene 2: Stores
Cast: 2 guards

> {MEMO}

One crate is ticking.

## Troubleshooters

### Bea-R-LEE-1
Secret society: Pro Tech
Background: You sold the last inventory to a vending machine.

### Max-R-ZAP-1
Secret society: Romantics
Background: Your previous clone is still in one of the crates.

## NPCs

### Otis-G-UPP-3
Management 14. Elected by the forklifts.

### Guard
Violence 09. Gear: truncheon

## Orders
Bea: Bring us the ticking crate before {{rival}} opens it.
Enclosed: 2 leaflets
Max: Open every crate.

### Quarrel: The mop
First: Get the mop away from {{rival}}.
Second: {{rival}} is after your mop. Hide it in a vat.

## Form: Exit visa
1. Which crate are you loyal to?
2. Who pressed the button?
"""


def file(text, name="depot.md"):
    return name, text.encode()


def changed(*swaps, text=NOTES):
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new)
    return text


async def reload(xp, text):
    preview = await xp.gm.do("mission", file=file(text))
    said = preview.text
    return said, await xp.gm.press("Confirm: keep my place", preview)


async def edit(xp, page, *swaps):
    form = await xp.gm.press("Edit", page)
    source = form.result.modal["components"][0]["component"]["value"]
    return await xp.gm.fill(form, text=changed(*swaps, text=source))


async def turn_to(xp, page, title):
    labels = (o["label"] for part in page.shown.parts for o in part.get("options", ()))
    return await xp.gm.choose("Contents", next(each for each in labels if title in each), page)


@pytest.fixture
async def page(xp):
    return await xp.gm.press("Begin scene", await lift.load(xp.gm, file(NOTES)))


INSERTED = "## Scene 1: Corridor\n\n> A siren is being tested.\n\n## Scene 2: Briefing"


@pytest.mark.parametrize("way", ["file", "Edit"])
@pytest.mark.parametrize(
    "swaps",
    [
        [("Scene 1: Briefing", "Scene 1: The briefing")],
        [("## Scene 1: Briefing", INSERTED)],
        [("own mop", "own map")],
    ],
)
async def test_the_place_and_the_ticks_stay(xp, page, way, swaps):
    seen = xp.channel_text
    if way == "file":
        said, page = await reload(xp, changed(("Scene 2: Stores", "Scene 3: Stores"), *swaps))
        assert "cannot find" not in said
    else:
        page = await edit(xp, page, *swaps)
    assert "cannot find" not in page.text
    assert "✓ scene begun" in page.text
    assert page.text.count("✓ read out") == 1
    assert page.shown.buttons[0] == "Read out 2"
    assert xp.channel_text == seen


async def test_an_undo_takes_back_ticks_that_were_carried(xp, page):
    await reload(xp, changed(("Briefing", "The briefing"), ("own mop", "own map")))
    await xp.gm.press("Undo it", await xp.gm.do("undo"))
    assert "✓" not in (await xp.gm.do("mission")).text


async def test_other_words_are_not_read_out_and_the_gm_is_told_either_way(xp, page):
    other = (ALERT, "Nobody has come to brief you.")
    said, page = await reload(xp, changed(other))
    assert "I cannot find “Report to the depot at once" in said
    assert "✓ scene begun" in page.text
    assert "✓ read out" not in page.text
    page = await xp.gm.choose("Use a", "Bring back", page)
    assert "✓ read out" in page.text
    assert "I cannot find “Report to the depot" in (await edit(xp, page, other)).text


async def test_a_text_that_is_cut_and_pasted_on_another_page_is_still_private(xp, page):
    page = await xp.gm.press("Next", page)
    await xp.gm.fill(await xp.gm.choose("Use a", "Read aloud: send", page), to=["Ann"])
    page = await edit(xp, await xp.gm.do("mission"), (f"> {MEMO}", ""))
    assert "sent in private" in page.text
    page = await edit(xp, page, ("ticking.", f"ticking.\n\n## Scene: Annex\n\n> {MEMO}"))
    await xp.gm.press("Begin scene", await xp.gm.press("Next", page))
    assert "count the crates" not in xp.channel_text


async def test_a_card_of_a_page_that_was_retitled_posts_only_what_it_showed(xp):
    page = await lift.load(xp.gm, file(NOTES))
    before = xp.stale(page.shown)
    await reload(xp, changed(("1: Briefing", "1: The briefing"), ("in writing", "in triplicate")))
    await xp.refused(before.press(xp.gm, "Read out 2"), "out of date")
    await reload(xp, changed(("1: Briefing", "7: Debacle")))
    await before.press(xp.gm, "Begin scene")
    assert ALERT in xp.last
    await before.press(xp.gm, "Read out 2")
    assert "in writing" in xp.last
    await xp.refused(before.press(xp.gm, "Read out 2"), "had that already")
    assert "Stores" in (await before.press(xp.gm, "Next")).text


async def test_a_renamed_character_stays_claimed_through_undo_and_a_fresh_start(xp, page):
    dee, eve = xp.room.person("Dee"), xp.room.person("Eve")
    await dee.do("join", name="Bea")
    await xp.gm.do("award", who="Ann", points=1)
    renamed = changed(("Bea", "Bee"))
    said, _ = await reload(xp, renamed)
    assert "Bea is now Bee; Dee keeps them." in said
    await xp.gm.press("Undo it", await xp.gm.do("undo"))
    assert "Bee" not in (await eve.do("join")).text
    await xp.gm.press("Start it afresh", await xp.gm.do("mission", file=file(renamed)))
    await eve.do("join", name="Bee")
    await xp.gm.press("Send all orders", await xp.gm.do("mission"))
    assert "ticking crate" in joined(dee.dms)
    assert not re.search("ticking crate|vending machine", joined(eve.dms))


async def test_a_claim_never_passes_to_the_character_who_takes_its_place_nor_that_to_another(
    xp, page
):
    dee = xp.room.person("Dee")
    await dee.do("join", name="Bea")
    swaps = (
        ("Bea", "Ben"),
        ("Pro Tech", "Mystics"),
        ("You sold the last inventory to a vending machine.", "Nobody knows that you cannot read."),
        ("Bring us the ticking crate before {rival} opens it.", "Poison the officer's tea."),
    )
    said, page = await reload(xp, changed(*swaps))
    assert "I cannot find Bea, so Dee keeps the sheet" in said
    assert "nobody can claim Ben" in said
    await xp.gm.press("Send all orders", page)
    assert "Poison" not in joined(dee.dms)

    eve, again = xp.room.person("Eve"), file(changed(*swaps, ("own mop", "own map")))
    await xp.gm.press("Start it afresh", await xp.gm.do("mission", file=again))
    assert "Ben" not in (await eve.do("join")).text
    await eve.do("join", name="Ben")
    await xp.gm.press("Send all orders", await xp.gm.do("mission"))
    assert not re.search("Poison|cannot read", joined(eve.dms))


async def test_edit_says_that_an_order_still_has_the_old_name(xp, page):
    await xp.room.person("Dee").do("join", name="Bea")
    page = await edit(xp, await turn_to(xp, page, "Bea"), ("Bea", "Bee"))
    assert "Bea is now Bee; their player keeps them." in page.text
    assert "An order is still addressed to Bea" in page.text


async def test_a_respelt_npc_is_the_one_in_play(xp, page):
    await xp.gm.do("award", who="Ann", points=1)
    said, page = await reload(xp, changed(("Otis", "Ottis"), ("2 guards", "2 guards, Ottis")))
    assert "The NPC Otis is now Ottis" in said
    await xp.gm.press("Undo it", await xp.gm.do("undo"))
    page = await xp.gm.do("mission")
    assert "Still here" not in page.text
    page = await xp.gm.press("Begin scene", await xp.gm.press("Next", page))
    assert "Still here" not in page.text
    npcs = [c.name for c in (await xp.game()).play.characters.values() if not c.seat]
    assert npcs == ["Otis", "Guard 1", "Guard 2"]


async def test_reworded_orders_are_due_again_with_the_same_rivals_and_no_second_enclosure(xp, page):
    dee = xp.room.person("Dee")
    await dee.do("join", name="Bea")
    await xp.gm.press("Send all orders", await xp.gm.do("mission"))

    def rivals():
        letters = (
            [dm.text for dm in p.dms if re.search("(?s)Secret orders.*(mop|opens)", dm.text)]
            for p in (*xp.players, dee)
        )
        return [(len(each), each and re.findall(r"\w+-R-\w+-1", each[-1])) for each in letters]

    before = rivals()
    said, page = await reload(xp, changed(("Quarrel: The mop", "Quarrel: Mopping up")))
    assert "Send all orders" not in said
    assert not xp.gm.can_press("Send all orders", page)
    swaps = ("Quarrel: The mop", "Quarrel: Mops"), ("mop", "best mop"), ("Bring", "Fetch")
    said, page = await reload(xp, changed(*swaps, ("leaflets", "leaflet")))
    assert "so Send all orders sends them again" in said
    await xp.gm.press("Send all orders", page)
    assert rivals() == [(2 * count, names) for count, names in before]
    assert (
        sum(
            item.count
            for item in (await xp.game()).play.characters[await bea(xp)].gear
            if "eaflet" in item.name
        )
        == 2
    )


async def bea(xp):
    return next(c.id for c in (await xp.game()).play.characters.values() if c.name == "Bea")


async def test_a_retitled_form_is_not_sent_twice(xp, page):
    page = await xp.gm.press("Send form", await turn_to(xp, page, "Exit visa"))
    assert "✓ form sent" in (await edit(xp, page, ("Exit visa", "Leave to depart"))).text


async def test_a_file_with_another_title_and_other_headings_is_still_a_correction(xp, page):
    swaps = ("The Depot", "notes v2"), ("Briefing", "Orders, please"), ("Stores", "The crates")
    _, page = await reload(xp, changed(*swaps, ("Exit visa", "Papers"), ("The mop", "Mops")))
    assert "✓ scene begun" in page.text
    people = NOTES[NOTES.index("## Troubleshooters") :]
    sequel = f"# The Vats\n\n## Scene 1: Briefing\n\n> Something lives in vat 9.\n\n{people}"
    assert xp.gm.can_press("Confirm: load", await xp.gm.do("mission", file=file(sequel)))


async def test_a_new_picture_is_as_private_as_the_last_but_is_not_ticked_as_sent(xp):
    async def send(to):
        form = await xp.gm.choose("Use a", "Handout: send", await xp.gm.do("mission"))
        return await xp.gm.fill(form, to=[to])

    def version(number, name="plan"):
        source = f"# Maps\n\n![The vault]({name}.png)\n\n> Look."
        return lift.zipped(source, **{name: lift.png(number)})

    async def swap(*parts):
        preview = await xp.gm.do("mission", file=version(*parts))
        assert "The picture has changed for “The vault”" in preview.text
        assert "cannot find" not in preview.text
        return await xp.gm.press("Confirm: keep", preview)

    def is_held_back(page):
        (show,) = (part for part in page.shown.parts if part.get("label") == "Show")
        return show["style"] != 1 and "new picture, not sent" in page.text and "✓" not in page.text

    await lift.load(xp.gm, version(1))
    assert "✓ sent in private" in (await send("Ann")).text
    form = await xp.gm.choose("Use a", "Handout: replace", await xp.gm.do("mission"))
    assert is_held_back(await xp.gm.fill(form, picture=("plan.png", lift.png(2))))
    assert "✓ sent in private" in (await send("Ann")).text
    assert is_held_back(await swap(3, "scan0042"))
    assert "✓ sent in private" in (await swap(1)).text
    assert "✓ shown" in (await send("The whole")).text
    assert is_held_back(await swap(4))


async def test_settling_a_doubt_in_a_text_that_was_read_keeps_its_tick(xp):
    page = await lift.load(xp.gm, file(changed((ALERT, f"{ALERT} (Mop: yours.)"))))
    page = await xp.gm.press("For the players", await xp.gm.press("Begin scene", page))
    assert "❓" not in page.text
    assert page.text.count("✓ read out") == 1


async def test_the_fullest_card_has_room_to_say_what_was_lost(xp):
    rows = "\n".join(f"> - {line} {'word ' * 8}" for line in range(46, 100))
    cast = ", ".join(f"Guard {letter * 12}" for letter in "abcdefghij")
    npcs = "".join(f"### {name}\nViolence 9\n\n" for name in cast.split(", "))
    said = "Sign_here_*" * 5
    source = f"# {'*_' * 60}\n\n## Scene: {'_*' * 25}\nCast: {cast}\n\n> {said}\n\n## NPCs\n{npcs}"
    page = await xp.gm.press("Begin scene", await lift.load(xp.gm, file(source)))
    page = await edit(xp, page, (f"> {said}", rows))
    assert "I cannot find “Sign" in page.text
    assert len(page.messages) == 1


async def test_edit_renames_an_npc_in_the_casts_too(xp, page):
    page = await edit(xp, await turn_to(xp, page, "Otis"), ("Otis", "Ottis"))
    assert "The casts have the new name too." in page.text
    assert "The NPC Otis is now Ottis" in page.text
    page = await edit(xp, await turn_to(xp, page, "Guard"), ("Guard", "Sentry"))
    assert "Sentry \xd7 2" in (await turn_to(xp, page, "Stores")).text
    page = await turn_to(xp, page, "Briefing")
    assert "Ottis" in page.text
    assert not re.search("Still here|now says", page.text)


async def test_the_cards_news_forgets_the_name_of_a_player_who_deletes_their_data(xp, page):
    form = await xp.gm.choose("Use a", "¶ The officer has", page)
    assert "Whispered to Ann-R" in (await xp.gm.fill(form, use="Whisper", to="Ann")).text
    await xp.ann.press("Confirm", await xp.ann.do("mydata delete"))
    export = (await downloads(await xp.gm.do("mydata export")))["my-data.txt"].decode()
    assert "Whispered to Redacted" in export
