"""The Computer's remarks: built in, the GM's own, or none."""

import pytest
from msgspec.structs import asdict

from rules.reading.pack.table_schema import built_in_tables

LINES = asdict(built_in_tables().remarks)


async def remarkable_things(table, system):
    """Join, a scene, a success, a death and a clone. Gives what the channel gained."""
    before = len(table.channel_text)
    await table.configure(window=0, clones="auto")
    await table.seat("Dee")
    await table.gm.do("scene", location="Sewers")
    if system == "xp":
        table.dice.d20(1)
        await table.ann.do("roll", skill="Violence")
    else:
        table.dice.d6(3, 4)
        await table.ann.do("challenge", goal="open the door", cards="none")
    await table.gm.do(
        "character harm", who="Bob", condition="Killed" if system == "xp" else "Fallen"
    )
    return table.channel_text[before:]


def kinds_in(text):
    return {kind for kind, lines in LINES.items() if any(line in text for line in lines)}


@pytest.mark.parametrize(("system", "death"), [("xp", "killed"), ("214", "fallen")])
async def test_they_are_on_by_default(table, system, death):
    await table.start(system)
    text = await remarkable_things(table, system)
    assert kinds_in(text) == {"joined", "scene", "success", death, "clone"}


@pytest.mark.parametrize("system", ["xp", "214"])
async def test_a_setting_turns_them_off(table, system):
    await table.start(system)
    await table.configure(remarks="off")
    text = await remarkable_things(table, system)
    assert "Success" in text
    assert kinds_in(text) == set()


async def upload(table, text):
    await table.gm.press("Confirm", await table.gm.do("game pack", file=("p.toml", text.encode())))


async def test_a_gms_own_join_the_built_in_ones_or_replace_them(xp):
    await upload(xp, '[remarks]\nscene = ["Mind the *gap*, @everyone."]')
    for _ in range(len(LINES["scene"]) + 1):
        await xp.gm.do("scene", location="Sewers")
    assert xp.channel_text.count("Mind the *gap*, @") == 1
    assert "@everyone" not in xp.room.public[-1].markdown
    assert all(line in xp.channel_text for line in LINES["scene"])
    await upload(xp, '[tables]\nonly_mine = ["remarks"]')
    text = await remarkable_things(xp, "xp")
    assert "Mind the *gap*" in text
    assert kinds_in(text) == set()
