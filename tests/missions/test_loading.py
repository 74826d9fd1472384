"""Loading, correcting, replacing and downloading missions, and claiming their characters."""

import pytest
import simcord

from rules.missions.play.loading import shipped
from tests import lift
from tests.table import downloads

OTHER = ("other.md", b"# Stairs\n\n## Scene: Landing\n\n> Many steps.\n")


async def test_nothing_is_loaded_until_it_is_confirmed_and_only_once(xp):
    first = await xp.gm.do("mission", file=OTHER)
    second = await xp.gm.do("mission", file=lift.file())
    assert "Ivy" not in (await xp.room.person("Dee").do("join")).text
    await xp.refused(xp.gm.press("Confirm", first), "out of date")
    twice = xp.stale(second.shown)
    await xp.room.restart()
    assert "The Quiet Lift" in (await xp.gm.press("Confirm", second)).text
    await xp.refused(twice.press(xp.gm, "Confirm"), "loaded already")


async def test_a_bad_file_changes_nothing(xp):
    await lift.load(xp.gm)
    wrong = lift.file(lift.source().replace("Cast: Otis,", "Cast: Zork,"))
    await xp.refused(xp.gm.do("mission", file=wrong), "Line 8")
    await xp.refused(xp.gm.do("mission", file=OTHER, name="Room"), "not both")
    await xp.refused(xp.ann.do("mission", file=OTHER), "Only this game's GM")
    assert "The Quiet Lift" in (await xp.gm.do("mission")).text


async def test_a_corrected_file_keeps_the_place_the_claims_the_pictures_and_what_was_sent(xp):
    page = await xp.gm.press("Next", await lift.load(xp.gm))
    await xp.room.person("Dee").do("join", name="Ivy")
    for label in ("Begin scene", "Send all orders"):
        await xp.gm.press(label, page)
    text = lift.source().replace("works, once", "works, twice")
    text = text.replace("## Scene: The machine", "## Foreword\nNew.\n\n## Scene: The machine")
    preview = await xp.gm.do("mission", file=("lift.md", text.encode()))
    assert "This replaces “The Quiet Lift”" in preview.text
    assert "is missing" not in preview.text
    page = await xp.gm.press("Confirm", preview)
    assert "works, twice" in page.text
    assert page.shown.buttons[0] == "Show"
    assert not xp.gm.can_press("Send all orders", page)
    assert "Ivy" not in (await xp.room.person("Eve").do("join")).text
    assert "works, once" in (await xp.gm.choose("Use a", "Bring back", page)).text
    afresh = await xp.gm.press("Start it afresh", await xp.gm.do("mission", file=lift.file()))
    assert "page 1 of" in afresh.text
    assert xp.gm.can_press("Send all orders", afresh)


async def test_the_gms_writing_is_replaced_only_by_name_and_can_be_brought_back(xp):
    page = await xp.gm.press("Next", await lift.load(xp.gm))
    await xp.gm.fill(await xp.gm.press("Edit", page), text="## Scene: Roof\nMy own words.")
    title = next(iter(shipped()))
    for options in ({"new": True}, {"name": title}, {"file": OTHER}):
        assert "“The Quiet Lift”, with your edits" in (await xp.gm.do("mission", **options)).text
    assert "My own words" in (await xp.gm.do("mission")).text
    await xp.gm.press("Confirm", await xp.gm.do("mission", name=title))
    page = await lift.load(xp.gm, OTHER)
    warning = await xp.gm.do("mission", new=True)
    assert "“The Quiet Lift”, is then gone for good" in warning.text
    assert "My own words" in (await xp.gm.choose("Use a", "Bring back", page)).text
    assert "“Stairs”, is then gone" in (await xp.gm.press("Confirm", warning)).text


@pytest.mark.parametrize("title", list(shipped()))
async def test_a_shipped_mission_is_suggested_and_loads_with_its_picture(t214, title):
    offered = await t214.gm.member.autocomplete(t214.room.channel, "mission", "name", title[4:9])
    assert title in str(offered)
    page = await t214.gm.do("mission", name=title.lower())
    assert f"{title} · page 1" in page.text
    assert next(iter(await downloads(await t214.gm.press("Download", page)))).endswith(".zip")


async def test_a_missing_picture_is_uploaded_from_its_page(xp):
    preview = await xp.gm.do("mission", file=("lift.md", lift.source().encode()))
    assert "“shaft.png” is missing" in preview.text
    page = await xp.gm.press("Next", await xp.gm.press("Confirm", preview))
    assert not xp.gm.can_press("Show", page)
    form = await xp.gm.press("Upload picture", page)
    await xp.refused(xp.gm.fill(form, picture=("plan.png", b"%PDF-1.4")), "PNG")
    await xp.gm.fill(await xp.gm.press("Upload picture", page), picture=("plan.png", lift.png(7)))
    await xp.gm.press("Show", page)
    assert await lift.picture_on(xp.room.public[-1]) == lift.png(7)


async def test_a_download_has_the_edits_and_loads_back_the_same(xp):
    page = await lift.load(xp.gm)
    await xp.gm.fill(await xp.gm.press("Edit", page), text="# The Loud Lift\nIt stopped.")
    (first,) = (await downloads(await xp.gm.press("Download", page))).items()
    page = await xp.gm.press("Start it afresh", await xp.gm.do("mission", file=first))
    assert "It stopped." in page.text
    assert await downloads(await xp.gm.press("Download", page)) == dict([first])
    assert await lift.picture_on((await xp.gm.press("Next", page)).shown) == lift.png("shaft")


async def test_a_picture_uploaded_for_one_on_the_web_comes_back_with_a_download(xp):
    source = b"# Maps\n\n![Map](https://example.com/a%20map?v=2)\n"
    page = await lift.load(xp.gm, ("maps.md", source))
    await xp.gm.fill(await xp.gm.press("Upload picture", page), picture=("m.png", lift.png(7)))
    (file,) = (await downloads(await xp.gm.press("Download", page))).items()
    page = await xp.gm.press("Start it afresh", await xp.gm.do("mission", file=file))
    assert await lift.picture_on(page.shown) == lift.png(7)


async def test_a_download_that_discord_would_not_take_names_what_stayed_behind(xp, monkeypatch):
    usual = simcord.interactions.base_payload

    def with_nitro(*args, **kwargs):
        record, payload = usual(*args, **kwargs)
        return record, payload | {"attachment_size_limit": 500 * 2**20}

    monkeypatch.setattr(simcord.interactions, "base_payload", with_nitro)
    pictures = {name: lift.png(name, 6_600_000 + 99 * size) for size, name in enumerate("abcd")}
    source = "# Maps\n\n" + "".join(f"![]({name}.png)\n\n" for name in pictures)
    page = await lift.load(xp.gm, lift.zipped(source, **pictures))
    assert page.shown.message.attachments == []
    assert await lift.picture_on((await xp.gm.press("Look first 2", page)).shown) == pictures["b"]
    download = await xp.gm.press("Download", page)
    assert "stayed behind: d.png." in download.text
    assert len(*(await downloads(download)).values()) < 25 * 2**20


async def test_a_mission_that_a_new_pack_breaks_says_so_and_can_still_be_taken_out(xp):
    await xp.gm.press(
        "Confirm", await xp.gm.do("game pack", file=("p.toml", b"[npcs.Mo]\nskills=3"))
    )
    page = await lift.load(xp.gm, ("m.md", b"# M\n\n## Scene: Hall\nTension: 1\nCast: Mo\n"))
    await xp.gm.press("Begin scene", page)
    assert "Violence 3" in await xp.profile("Mo")
    await xp.gm.press(
        "Confirm", await xp.gm.do("game pack", file=("p.toml", b'replace=["npcs"]\n[npcs.Zo]'))
    )
    broken = await xp.gm.do("mission")
    assert "no longer reads" in broken.text
    assert b"Cast: Mo" in (await downloads(await xp.gm.press("Download", broken))).popitem()[1]
    assert "Dee" in (await xp.room.person("Dee").do("join")).text


async def test_join_offers_public_facts_and_a_character_goes_to_one_player(table):
    await table.start(names=())
    await lift.load(table.gm)
    ann, bob, cy = map(table.room.person, ("Ann", "Bob", "Cy"))
    offer, late = await ann.do("join"), await bob.do("join")
    assert "Ivy-R-LEE-1 · Technical Services" in offer.text
    assert not any(secret in offer.text for secret in ("Pro Tech", "Levitation", "safety", "key"))
    assert "Pro Tech" in (await ann.press("Ivy", offer)).text
    await table.refused(bob.press("Ivy", late), "taken already")
    await table.refused(bob.do("join", name="Ivy"), "already someone called Ivy")
    assert "Bob-R-" in (await bob.press("New character", late)).text
    assert "Iv-R-" in (await cy.do("join", name="Iv")).text
    await table.set("Ivy", name="Fern")
    await ann.do("leave")
    assert "Ivy" not in (await table.room.person("Dee").do("join")).text
    assert "Fern-R-LEE-1" in (await ann.do("join")).text


async def test_a_claim_waits_for_the_gm_when_joining_is_approved(table):
    await table.start("214", names=())
    await table.configure(joining="approved")
    await lift.load(table.gm)
    ann, bob = map(table.room.person, ("Ann", "Bob"))
    assert "safety" not in (await ann.do("join", name="Ivy")).text
    first = table.gm.dms[-1]
    assert "join as Ivy-R-LEE-1" in first.text
    await bob.press("Ivy", await bob.do("join"))
    second = table.gm.dms[-1]
    await table.gm.press("Approve", second)
    assert "Ivy signed the safety report" in bob.dms[-1].text
    await table.refused(table.gm.press("Approve", first), "taken already")
    assert ann.dms == []


async def test_dealing_gives_the_seated_their_characters_and_can_be_undone(xp):
    await xp.set("Bob", name="Una")
    before, page = (await xp.game()).play, await lift.load(xp.gm)
    twice = xp.stale(page.shown)
    await xp.gm.press("Deal characters", page)
    assert "Una signed" in xp.bob.dms[-1].text
    dealt = {str(c) for c in (await xp.game()).play.characters.values()}
    assert len(dealt & set(lift.PREGENS)) == 3
    assert await xp.perversity(xp.ann) == 27
    await xp.refused(twice.press(xp.gm, "Deal characters"), "nobody to deal to")
    await xp.gm.press("Undo it", await xp.gm.do("undo"))
    assert (await xp.game()).play == before


async def test_a_template_serves_character_npc_under_the_options_given(xp):
    await lift.load(xp.gm)
    offered = await xp.gm.member.autocomplete(xp.room.channel, "character npc", "name", "ot")
    assert "Otis-G-UPP-3" in str(offered)
    await xp.gm.do("character npc", name="otis", access=9)
    profile = await xp.profile("Otis")
    assert all(s in profile for s in ("Otis-G-UPP-3", "Management 14", "Access 9", "Elected"))
    await xp.gm.do("character npc", name="Lift guard 7")
    assert "S5K impact" in await xp.profile("Lift guard 7")


async def test_pasting_over_a_character_changes_what_the_block_says(xp):
    form = await xp.gm.do("character paste", who="Ann")
    block = "Society: Knitters\nViolence 03 (Energy Weapons 15)\nGM: She is doomed."
    receipt = await xp.gm.fill(form, block=block)
    assert "Knitters" in receipt.text
    profile = await xp.profile("Ann")
    assert all(s in profile for s in ("Violence 3", "Energy Weapons 15", "Stealth 10", "doomed"))
    assert "Knitters" in xp.ann.dms[-1].text
    assert "doomed" not in xp.ann.dms[-1].text
    assert "Knitters" not in xp.channel_text
    await xp.refused(xp.gm.fill(await xp.gm.do("character paste"), block="Violence 9"), "name")
    await xp.gm.press("Undo it", await xp.gm.do("undo"))
    assert "Knitters" not in await xp.profile("Ann")


async def test_a_page_has_ten_pictures_at_most_and_their_alt_text_tells_nothing(xp):
    pictures = {f"traitor{number}": lift.png(number) for number in range(12)}
    source = "# Faces\n\n" + "".join(f"![A {name}]({name}.png)\n\n" for name in pictures)
    page = await lift.load(xp.gm, lift.zipped(source, **pictures))
    assert 1 <= len(page.shown.message.attachments) <= 10
    await xp.gm.press("Show", page)
    shown = xp.room.public[-1]
    (item,) = (item for part in shown.parts for item in part.get("items", ()))
    assert item["description"] == "A picture from the game"
    assert "traitor" not in str(shown.message.components)
