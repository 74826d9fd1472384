"""Jot adds a private line, which shows where it was made and is never lost."""

from rules.admin.undo import Undo
from rules.base import limits
from rules.characters.editing import SetStat
from rules.characters.pasting import PasteCharacter
from rules.characters.sheets import ShowCharacter
from rules.kernel.walking import blanked
from rules.missions.document.model import Bundle
from rules.missions.play.page_card import TurnTo
from rules.missions.play.uploading import LoadMission, PreviewMission
from rules.pencil.jotting import Jot, ShowJottings, StrikeJotting
from rules.views.mail import Log
from tests import lift, played
from tests.admin.test_files import elsewhere, export, on_disk
from tests.direct import ANN, GWEN, Direct
from tests.pencil.reading_cards import text_of
from tests.table import downloads, every_page, joined

TEA = "# Tea\n## Depot\nCrates and a kettle.\n\n## Vats\nIt is damp in the vats today.\n"


async def jot(gm, text, on):
    return await gm.fill(await gm.press("Jot", on), text=text)


async def test_jottings_show_where_they_were_made_and_are_the_gms_alone(xp):
    gm = xp.gm
    page = await lift.load(gm, ("tea.md", TEA.encode()))
    dms, channel, mail = len(gm.dms), xp.channel_text, joined(xp.ann.dms)
    page = await jot(gm, "zq slip on top:\nAnn", page)
    page = await jot(gm, "zq now Bob's", page)
    assert "✏️ zq slip on top: Ann\n✏️ zq now Bob's" in page.text
    assert "zq now Bob's" in xp.gm_last
    assert "zq" not in (await gm.press("Next", page)).text
    profile = await jot(gm, "zq lied twice", await gm.do("character show", who="Ann"))
    assert "Society" in profile.text
    assert "✏️ zq lied twice" in profile.text
    screen = await jot(gm, "zq bring back Belle", await gm.do("screen"))
    assert "✏️ Depot: zq now Bob's\n✏️ zq bring back Belle\n1 more jotting: see" in screen.text
    assert screen.text.count("zq lied twice") == 1
    assert (len(gm.dms), xp.channel_text, joined(xp.ann.dms)) == (dms, channel, mail)

    debriefing = await gm.do("debrief")
    assert debriefing.text.count("zq") == 4
    verdict = await jot(gm, "zq fine her", await gm.press("Verdicts", debriefing))
    assert "✏️ zq lied twice\n✏️ zq fine her" in verdict.text
    dossier = await jot(gm, "zq or not", await gm.press("Dossier", verdict))
    assert ("Dossier: Ann" in dossier.text, dossier.text.count("zq")) == (True, 3)
    await gm.do("game pause")
    await xp.room.restart()
    await gm.do("game resume")
    assert any("Where you left off" in dm.text and dm.text.count("zq") == 6 for dm in gm.dms)

    await gm.press("Confirm", await gm.press("Declassify", await gm.do("debrief")))
    (report,) = xp.room.public[-1].message.attachments
    seen = [xp.channel_text, joined(xp.ann.dms), (await report.read()).decode()]
    seen += await every_page(xp.ann, await xp.ann.do("log"))
    seen += [(await downloads(await xp.ann.do("mydata export")))["my-data.txt"].decode()]
    assert "zq" not in "".join(seen)

    packed, transcript = await export(xp)
    assert "zq or not" in transcript
    await gm.do("game handover", to=xp.bob.member)
    await xp.bob.press("Accept")
    await xp.refused(gm.press("Jottings", screen), "Only this game's GM")
    everything = await xp.bob.press("Jottings", await xp.bob.do("screen"))
    assert everything.text.count("zq") == 6
    await gm.press("Confirm", await gm.do("mydata delete"))
    screen = await xp.bob.do("screen")
    assert ("✏️" in screen.text, xp.bob.can_press("Jottings", screen)) == (False, False)
    assert b"zq " not in on_disk(xp)

    new = elsewhere(xp)
    await new.gm.do("game import", file=("g.json.gz", packed))
    assert (await new.gm.press("Jottings", await new.gm.do("screen"))).text.count("zq") == 6


async def test_all_are_reachable_and_a_wrong_one_is_struck_out(t214):
    gm = t214.gm
    for number in range(3):
        await t214.set("Ann", notes=f"Long {number} " + "x" * (limits.NOTE - 7))
    await jot(gm, "Wrong", await gm.do("character show", who="Ann"))
    profile = await gm.do("character show", who="Ann")
    assert "1 more jotting: see Jottings" in profile.text
    listed = await gm.choose("Strike out", "Strike out: Wrong", await gm.press("Jottings", profile))
    assert "~~Wrong~~" in listed.shown.markdown
    assert "Wrong" not in await t214.profile("Ann")
    listed = await gm.choose("Strike out", "Put back: Wrong", listed)
    assert "Wrong" in await t214.profile("Ann")
    assert "".join(await every_page(gm, listed)).count("x" * (limits.NOTE - 7)) == 3


def test_a_page_keeps_its_jottings_through_corrections():
    game = played.xp()
    page = game.load(TEA)
    game.gm(TurnTo(page.ref, page.next))
    assert game.gm(Jot("Damp")).text == "Jotted on Vats."

    def corrected(source):
        preview = game.gm(PreviewMission(Bundle(source), {}))
        page = game.gm(LoadMission(preview.ref, preview.over, as_correction=True))
        pages = [game.gm(TurnTo(page.ref, mark.key)) for mark in page.nearby]
        return text_of(preview), ["✏️ Damp" in text_of(each) for each in pages]

    assert corrected(TEA.replace("## Vats", "## Food vats"))[1] == [False, True]
    namesake = TEA.replace("## Depot", "## Food vats\nA dry one.\n## Depot")
    assert corrected(namesake.replace("## Vats", "## Food vats"))[1] == [False, False, True]
    told, found = corrected(TEA.partition("## Vats")[0])
    assert ("Its jottings are on /screen" in told, found) == (True, [False])
    assert "Damp" in text_of(game.gm(ShowJottings()))
    assert corrected(TEA.replace("## Vats", "## Food vats"))[1] == [False, True]


def test_a_jotting_is_no_step_and_no_undo_loses_it():
    game = played.xp()
    game.set("Ann", Power=3)
    steps = game.game.history
    game.gm(Jot("Keep me"))
    assert game.game.history == steps
    game.gm(game.gm(Undo()).offers[0].action)
    assert "Keep me" in text_of(game.gm(ShowJottings()))
    game.refuses(GWEN, Jot("x" * (limits.NOTE + 1)), "A jotting")
    game.refuses(GWEN, Jot(" "), "blank")
    game.refuses(GWEN, StrikeJotting(0), "no such jotting")
    game.refuses(ANN, ShowJottings(), "Only this game's GM")


def test_no_free_text_is_written_over_without_a_word():
    game = played.xp()
    game.gm(PasteCharacter("Ann", "Tic: Hums.\nGM: Came with her."))
    game.set("Ann", notes="First")
    game.set("Ann", notes="Second")
    pasted = game.gm(PasteCharacter("Ann", "Tic: Sniffs.\nGM: Third"))
    assert "The old tic: “Hums.”" in pasted.text
    assert "The old tic: “Sniffs.”" in game.gm(SetStat("Ann", "tic", "Blinks")).text
    profile = text_of(game.gm(ShowCharacter("Ann")))
    assert all(text in profile for text in ("Came with her.", "First", "Second", "Third"))
    cleared = game.gm(SetStat("Ann", "notes", "none")).text
    assert "put back the 3 struck out" in cleared
    assert "The old notes: “Came with her.”" in cleared
    assert "First" not in text_of(game.gm(ShowCharacter("Ann")))
    assert "First" in text_of(game.gm(ShowJottings(game["Ann"].id)))


def test_a_deleted_gms_jottings_do_not_come_back_with_an_import():
    game = played.xp()
    game.gm(Jot("Mine"))
    erased = blanked(game.journal(), frozenset([game.game.gm]))
    again = Direct(game=game.game, journal=erased)
    assert again.act(GWEN, ShowJottings()).reply.jottings.count == 0
    assert "Jotting" not in text_of(again.act(GWEN, Log()).reply)
