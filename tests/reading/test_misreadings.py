"""Text that could be misread in silence is read rightly, pointed out or refused."""

import io
import zipfile

import pytest

from tests.reading.test_as_typed import character, upload


async def paste(table, block, **options):
    return await table.gm.fill(await table.gm.do("character paste", **options), block=block)


async def gear(table, name):
    carried = (await character(table, name)).gear
    return [(item.name, item.count, str(item.weapon or item.armour or "")) for item in carried]


async def test_a_first_line_that_is_not_plainly_a_name_renames_nobody(xp):
    before = await character(xp, "Ann")
    for block in (
        "Voilence 12",
        "Secretly a Commie",
        "Commie",
        "Knife, reflec",
        "Owes Bob money\nViolence 12",
        "Power 2/3",
    ):
        await xp.refused(paste(xp, block, who="Ann"), "Name: to rename Ann")
    assert await character(xp, "Ann") == before


async def test_a_paste_that_renames_says_so(xp):
    for old, block, new in (
        ("Ann", "Zelda\nViolence 12", "Zelda"),
        ("Zelda", "Ivy-R-ZAP-1", "Ivy"),
        ("Ivy", "Name: Mary Jane", "Mary Jane"),
        ("Mary Jane", "## Big Al\nViolence 3", "Big Al"),
    ):
        assert f"{old}-R-ZAP-1 is now called {new}-R" in (await paste(xp, block, who=old)).text


async def test_setting_a_spys_service_group_tells_only_the_cover(xp):
    await xp.set("Bob", notes="Shifty", **{"service group": "IntSec (spying on PLC), owes Cy"})
    bob = await character(xp, "Bob")
    profile = await xp.profile("Bob")
    assert (bob.service_group, "Shifty" in profile, "owes Cy" in profile) == ("PLC", True, True)
    assert "spying" not in xp.channel_text + (await xp.cy.do("team")).text


async def test_a_remark_on_a_given_thing_is_its_truth_and_leaves_its_code(xp):
    for typed, truth, expected in (
        ("Grenade (dud)", "dud", ("Grenade", 1, "W3K impact area")),
        ("Red reflec (painted)", "painted", ("Red reflec", 1, "E1")),
        ("Teapot (really a bomb)", "really a bomb", ("Teapot", 1, "")),
    ):
        receipt = await xp.gm.do("character give", who="Ann", item=typed)
        assert f"Kept as its truth, for you alone: “{truth}”" in receipt.text
        assert (await gear(xp, "Ann"))[-1] == expected
        assert truth not in xp.channel_text + (await xp.ann.do("sheet")).text


async def test_two_codes_of_one_kind_are_refused_or_pointed_out(xp):
    before = await gear(xp, "Ann")
    for item in ("Foil hat (E2, I1)", "Gun (S3K impact, M3V energy)", "S3K M3V"):
        await xp.refused(xp.gm.do("character give", who="Ann", item=item), "two codes")
    setting = xp.gm.do("character set", who="Ann", stat="armour", value="E2 I1")
    await xp.refused(setting, "more than a name and a code")
    assert await gear(xp, "Ann") == before
    assert "“I1” is kept as the truth" in (await paste(xp, "Zed\nGear: Foil hat (E2, I1)")).text
    assert ("Foil hat", 1, "E2") in await gear(xp, "Zed")


async def test_armour_whose_code_cannot_be_read_keeps_its_name(xp):
    assert "“Vest” has no code" in (await paste(xp, "Zed\nArmour: Vest 3 layers")).text
    assert ("Vest", 1, "") in await gear(xp, "Zed")


@pytest.mark.parametrize("ranks", ["Violence 12, Armor 2", "Armour 2", "Armor: 2"])
async def test_armour_among_ranks_is_worn(xp, ranks):
    await xp.gm.do("character npc", name="Zed", ranks=ranks)
    await paste(xp, f"Yan\n{ranks}")
    for name in ("Zed", "Yan"):
        assert ("Armour", 1, "2") in await gear(xp, name)
        assert not (await character(xp, name)).specialties


async def test_armour_among_ranks_leaves_a_prepared_npc_its_weapon(xp):
    await xp.gm.press("Confirm", await upload(xp, '[npcs.Zed]\nweapon = "S3K"\narmour = "E1"'))
    await xp.gm.do("character npc", name="Zed", ranks="Armour 2")
    assert [code for *_, code in await gear(xp, "Zed")] == ["S3K energy", "2"]


async def test_things_joined_by_and_are_two_or_are_pointed_out(xp):
    for joined in ("knife and reflec", "knife & reflec", "knife + reflec", "knife / reflec"):
        await paste(xp, f"Gear: {joined}", who="Ann")
        assert [name for name, *_ in await gear(xp, "Ann")] == ["Knife", "Reflec"]
    await paste(xp, "Gear: 2 grenades and a teapot", who="Ann")
    assert {("Grenade", 2, "W3K impact area"), ("teapot", 1, "")} <= set(await gear(xp, "Ann"))
    unclear = await paste(xp, "Gear: cup and saucer, knife (old and bent)", who="Ann")
    assert "“cup and saucer” is read as one thing" in unclear.text
    assert [name for name, *_ in await gear(xp, "Ann")] == ["cup and saucer", "Knife"]


async def test_concealed_needs_no_brackets(xp):
    await paste(xp, "Gear: knife, bomb concealed, concealed badge, hidden camera", who="Ann")
    carried = (await character(xp, "Ann")).gear
    assert [item.name for item in carried if item.concealed] == ["bomb", "badge"]


async def test_a_full_name_with_a_slip_gets_no_second_suffix(xp):
    for typed, name in (("Ola-R-ZAP1", "Ola-R-ZAP-1"), ("Eva-R-EST-1.", "Eva-R-EST-1")):
        await xp.room.person(typed[:3]).do("join", name=typed)
        assert str(await character(xp, typed[:3])) == name
    for typed, name in (("Vic-B-ZAP4", "Vic-B-ZAP-4"), ("Wen-Blue-ZAP", "Wen-B-ZAP-1")):
        await xp.gm.do("character npc", name=typed)
        assert str(await character(xp, typed[:3])) == name
    await xp.gm.do("character npc", name="Big-Blue-Bot")
    assert (await character(xp, "Big-Blue-Bot")).clearance == "Red"
    for attempt in (
        xp.room.person("Bo").do("join", name="Bo-R-ZAPP-1"),
        xp.gm.do("character npc", name="Bo-R-ZAPP-1"),
        xp.gm.do("character set", who="Ann", stat="name", value="Bo-R-ZAPP-1"),
    ):
        await xp.refused(attempt, "A sector is three letters")


async def test_credits_in_a_stat_line_are_read_like_any_number(xp):
    for typed, credit in (("Credits: 2 000", 2000), ("3'000 cr", 3000), ("credits 4,000", 4000)):
        await paste(xp, typed, who="Ann")
        assert (await character(xp, "Ann")).credits == credit


async def test_a_sign_lengthens_or_shortens_a_wait(xp):
    await xp.configure(window=10)
    for typed, seconds in (("+5", 15), ("+1m", 75), ("\N{MINUS SIGN}15 s", 60)):
        await xp.configure(window=typed)
        assert (await xp.game()).play.settings.window == seconds
    await xp.refused(xp.gm.do("game settings", name="window", value="-2m"), "must be from 0")


async def test_a_pack_that_cannot_be_read_is_refused_with_its_cause(xp):
    for text, cause in (
        ("[mission]\nalerts = [“One” “Two”]", "commas between them"),
        ("[mission]\nalerts = [“One”; “Two”]", "commas between them"),
        ('[mission]\nalerts = [\n"One"\n"Two"\n]', "commas between them"),
        ("ration = 3", "needs the line [house] above it"),
        ("{\\rtf1\\ansi [house]\\\nration = 3}", "Make Plain Text"),
    ):
        await xp.refused(upload(xp, text), cause)


async def test_a_zipped_export_is_to_be_unzipped(table):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("game.json.gz", b"\x1f\x8b")
    await table.refused(table.gm.do("game import", file=("g.zip", packed.getvalue())), "Unzip it")
