"""Two NPCs of one given name."""

from msgspec.structs import replace

from rules.characters.identities import name_key
from rules.missions.play.page_card import TurnTo
from rules.missions.play.staging import BeginScene
from tests import lift
from tests.direct import GWEN, Direct

BOBS = """# Bobs
## Scene: Both
Cast: Bob-G-ONE-1, Bob-Y-TWO-3

## Scene: The second
Cast: Bob-Y-TWO-3

## NPCs
### Bob-G-ONE-1
Violence 04
### Bob-Y-TWO-3
Violence 17
"""


async def test_each_has_his_own_stats_in_a_cast_and_by_command(table):
    xp = await table.start(names=("Ann",))
    page = await lift.load(xp.gm, ("bobs.md", BOBS.encode()))
    page = await xp.gm.press("Begin scene", page)
    await xp.gm.do("character npc", name="Bob-Y")
    for who, sector, rank in (("Bob", "ONE", 4), ("Bob 2", "TWO", 17), ("Bob 3", "", 17)):
        profile = await xp.profile(who)
        assert sector in profile
        assert f"Violence {rank}" in profile.replace("*", "")
    page = await xp.gm.press("Begin scene", await xp.gm.press("Next", page))
    assert "Still here from before: Bob-G-ONE-1" in page.text.split("\n")


def test_two_that_an_earlier_release_stored_under_one_key_are_told_apart():
    direct = Direct(players=())
    page = direct.load(BOBS)
    direct.act(GWEN, BeginScene(page.ref, page.here.key, page.scene.seen))
    play = direct.game.play
    old = {
        i: replace(c, prepared=name_key("Bob")) for i, c in play.characters.items() if not c.seat
    }
    direct.game = replace(direct.game, play=replace(play, characters={**play.characters, **old}))
    page = direct.act(GWEN, TurnTo(page.ref, page.next)).reply
    page = direct.act(GWEN, BeginScene(page.ref, page.here.key, page.scene.seen)).reply
    assert len(direct.game.play.characters) == 2
    assert [str(who) for who in page.leftovers] == ["Bob-G-ONE-1"]


async def test_a_deal_names_the_hidden_npc_who_has_a_characters_name(xp):
    await xp.gm.do("character npc", name="Ivy")
    file = "m.md", b"# T\nNotes.\n## Pregens\n### Ivy-R-LEE-1\nViolence 9"
    page = await xp.gm.press("Confirm", await xp.gm.do("mission", file=file))
    await xp.refused(xp.gm.press("Deal characters", page), "An NPC is called Ivy")
