"""An export has whatever a deletion would take, and nothing that is another's secret."""

import random
import zipfile
from io import BytesIO

from msgspec.structs import replace

from bot.incoming import personal_data
from rules.kernel.shelf import StoredShelf
from rules.missions.play.editing import EditPage
from rules.seats.handover import AcceptHandover, Handover
from tests import lift, limits
from tests.direct import ANN, GWEN, Direct
from tests.secrecy.own_work import work_of
from tests.table import downloads


async def exported(reply):
    """The text, and each zipped file by its path."""
    files = await downloads(reply)
    assert limits.upload_faults([len(content) for content in files.values()]) == []
    text = files.pop("my-data.txt", b"").decode()
    zips = [zipfile.ZipFile(BytesIO(content)) for content in files.values()]
    return text, {path: each.read(path) for each in zips for path in each.namelist()}


async def test_a_former_gm_gets_their_work_as_they_left_it_and_nothing_of_the_next_gms(xp):
    gwen, ann = xp.gm, xp.ann
    page = await lift.load(gwen)
    await gwen.fill(await gwen.press("Jot", page), text="Bob is\nthe traitor")
    await gwen.do("say", picture=("mine.png", lift.png("mine")), to="Bob")
    await xp.set("Cy", notes="Owes me a clone")
    await gwen.do("game pack", file=("p.toml", b"[npcs.Moriarty]\nskills=3"))
    await gwen.do("mission", file=("next.md", b"# Next week\n\nA sequel."))
    await gwen.do("game handover", to=ann.member)
    await ann.press("Accept")
    await gwen.do("join", name="Gwen")
    text, files = await exported(await gwen.do("mydata export"))
    for words in ("    Bob is\n    the traitor", "Owes me a clone", "as you left them"):
        assert words in text
    assert lift.source() in files.pop("game-1/mission-1/the-quiet-lift.md").decode()
    assert b"A sequel." in files.pop("game-1/mission-2/next-week.md")
    assert b"Moriarty" in files.pop("game-1/pack-1.toml")
    assert set(files.values()) == {lift.png(name) for name in ("shaft", "manifest", "mine")}

    before = await exported(await gwen.do("mydata export"))
    page = await ann.do("mission")
    await ann.fill(await ann.press("Edit", page), text="# The Quiet Lift\nANNS twist")
    await ann.fill(await ann.press("Jot", await ann.do("mission")), text="ANNS jotting")
    await ann.do("character show", who="Cy")
    await ann.do("say", picture=("hers.png", lift.png("hers")), to="Bob")
    await xp.room.restart()
    assert await exported(await gwen.do("mydata export")) == before

    corrected = lift.source().replace("laundry", "ANNS laundry")
    upload = lift.zipped(corrected, shaft=lift.png("new shaft"), manifest=lift.png("manifest"))
    for _ in range(2):
        await ann.press("Confirm", await ann.do("mission", file=upload))
    reply = await gwen.do("mydata export")
    text, files = await exported(reply)
    assert "no longer keeps are left out: 1." in reply.text
    assert lift.source() in files["game-1/mission-1/the-quiet-lift.md"].decode()
    assert "ANNS" not in text + str(files)
    assert lift.png("new shaft") not in files.values()
    assert lift.png("new shaft") in (await exported(await ann.do("mydata export")))[1].values()

    # Anyone can claim Gwen's character in an imported game, and with it her seat.
    packed = next(
        f for f in (await downloads(await ann.do("game export"))).items() if "json" in f[0]
    )
    other = xp.room.guild.create_text_channel("other")
    await ann.do_in(other, "game import", file=packed)
    eve = xp.room.person("Eve")
    xp.room.channel = other
    await eve.press("I am Gwen", await eve.do("join"))
    await ann.press("Approve")
    text, files = await exported(await eve.do("mydata export"))
    assert "cannot tell that you were that GM" in text
    assert ("the traitor" in text, "Owes me" in text, files) == (False, False, {})


async def test_files_too_large_for_one_reply_come_in_parts_and_text_says_what_it_lacks(
    xp, monkeypatch
):
    pictures = {name: lift.png(name, 4_000_000) for name in "abc"}
    source = "# Maps\n\n" + "".join(f"![]({name}.png)\n\n" for name in pictures)
    await lift.load(xp.gm, lift.zipped(source, **pictures))
    first = await xp.gm.do("mydata export")
    second = await xp.gm.press("Next part", first)
    assert ("part 1 of 2" in first.text, xp.gm.can_press("Next part", second)) == (True, False)
    files = (await exported(first))[1] | (await exported(second))[1]
    assert set(pictures.values()) < set(files.values())

    monkeypatch.setattr(personal_data, "_LARGEST_FILE", 4000)
    for number in range(3):
        note = random.Random(number).randbytes(700).hex()
        await xp.ann.fill(await xp.ann.do("note", to="Bob"), text=note)
    reply = await xp.ann.do("mydata export")
    assert "were left out" in reply.text
    assert 0 < len((await exported(reply))[0].encode()) <= 4000


def test_a_mission_that_an_earlier_release_handed_over_is_given_only_if_it_is_all_theirs():
    game = Direct()
    page = game.load("# Tea\n## Vats\nIt is dark.")
    game.act(GWEN, Handover(ANN))
    game.act(ANN, AcceptHandover())

    def files():
        return work_of(game, GWEN, shelf=game.answer(StoredShelf()).without_former_gms()).files()

    assert ([each.title for each in files().missions], files().withheld) == (["Tea"], 0)
    form = game.act(ANN, EditPage(page.ref, page.here.key)).reply
    game.act(ANN, replace(form.submit, text="## Vats\nIt is light."))
    assert (files().missions, files().withheld) == ((), 1)
