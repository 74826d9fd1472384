"""Run by tests/shell/test_layout.py, in a copy of the project with the two folders beside this."""

from bot.files.archive import read_lightly
from bot.legacy import write
from bot.store.codec import decode_game, encode
from rules.admin.transfer import Export
from tests import monkey
from tests.direct import GWEN, Direct


async def test_an_evening(table):
    await table.start("coin", names=("Ann", "Bob"))
    gm, ann = table.gm, table.ann
    assert "The Coin System" in table.channel_text
    assert "Playing the Coin System" in (await ann.do("help")).text
    await gm.do("scene", location="Casino")
    await gm.do("award", who="Ann", points=2)
    await table.room.restart()
    assert "5 Luck" in (await ann.do("sheet")).text
    menu = await ann.press("Act")
    assert menu.shown.buttons == ["Flip", "Gear", "Note", "Story so far"]
    await ann.press("Flip", menu)
    assert "flips" in table.last
    await table.refused(ann.do("roll", skill="Violence"), "This game plays The Coin System.")
    await table.refused(ann.do("attack", target="Bob"), "This game plays The Coin System.")
    await gm.do("character harm", who="Bob", condition="Fallen")
    assert "dead" in (await table.bob.press("Act")).text
    assert "lands on its edge" in (await gm.do("screen")).text
    assert "lands on its edge" not in table.channel_text


def test_generated_play_meets_no_role_without_a_default():
    wanted = {"Flip", "CreateNpc", "PasteCharacter", "BeginScene", "OpenRound", "Award"}
    accepted = set()
    for seed in range(1, 31):
        direct, length = Direct("coin"), 1500 if seed == 1 else 200
        moves = monkey.play(direct, seed, length, ("End", "Handover"), favoured=wanted - accepted)
        accepted |= {type(action).__name__ for _, _, action, _, refused in moves if not refused}
        assert decode_game(encode(direct.game)) == direct.game
        packed, _ = write(direct.act(GWEN, Export()).reply, direct.journal())
        assert read_lightly(packed)[0].game.play == direct.game.play
        if wanted <= accepted:
            break
    assert wanted <= accepted


async def test_its_words_are_read_and_take_nothing_from_xp(xp):
    await xp.refused(xp.gm.do("character npc", name="Vic", ranks="Gambling 7"), "another system's")
    for name, spelling in (("Vic", "Mgmt"), ("Wes", "Boss")):
        await xp.gm.do("character npc", name=name, ranks=f"{spelling} 17")
        assert "Management 17" in await xp.profile(name)
