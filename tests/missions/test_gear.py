"""Concealed things from a mission: on its characters, under Gear, and enclosed with orders."""

import pytest

from rules.base.replies import Refusal
from tests import lift
from tests.missions.samples import read
from tests.table import joined

MISSION = """\
# Smugglers
## Troubleshooters
### Ivy-R-LEE-1
Gear: laser pistol, 2 grenades, override key (concealed)
Orders: Frame somebody.
Enclosed: 3 leaflets
## Gear
- Stink bomb (S3K bio). Truth: It only smells of victory.
- Tiny camera (concealed)
## Orders
Anyone: Make a mess. Enclosed: stink bomb
"""


@pytest.mark.parametrize("system", ["xp", "214"])
async def test_a_mission_hands_out_concealed_things(table, system):
    await table.start(system, names=("Bob",))
    gm, bob, ivy = table.gm, table.bob, table.room.person("Ivy")
    page = await lift.load(gm, ("smugglers.md", MISSION.encode()))
    await ivy.do("join", name="Ivy")
    page = await gm.press("Send all orders", await gm.do("mission"))
    assert "Grenade ×2\nConcealed\n- override key\n- leaflets ×3" in (await ivy.do("gear")).text
    assert "You now have stink bomb, concealed" in joined(bob.dms)
    assert "Enclosed" not in joined([*bob.dms, *ivy.dms])
    assert "truth: It only smells of victory" in await table.profile("Bob")

    await gm.do("character give", who="Bob", item="stink", take=True)
    await lift.load(gm, ("smugglers.md", MISSION.replace("a mess", "a big mess").encode()))
    page = await gm.press("Send all orders", await gm.do("mission"))
    assert "a big mess" in bob.dms[-1].text
    assert "stink" not in (await bob.do("gear")).text

    while not gm.can_press("Issue gear", page):
        page = await gm.press("Next", page)
    await gm.fill(await gm.press("Issue gear", page), items="Tiny camera", who="Bob")
    assert "Concealed\n- Tiny camera" in (await bob.do("gear")).text
    public = table.channel_text + (await bob.do("team")).text
    assert not [word for word in ("key", "leaflet", "stink", "camera", "victory") if word in public]


@pytest.mark.parametrize(
    "written",
    [
        "## Orders\nAnyone: Go. Enclosed: key (Truth: Bent.), 2 maps",
        "## Orders\nAnyone: Go.\nEnclosed: key (Truth: Bent.), 2 maps",
        "## Orders\n- **Anyone:** Go.\n  - **Enclosed:** a key (Truth: Bent.); maps x2. GM: Bait.",
        "## Orders\n### Anyone\nGo.\n\nENCLOSURES: key (Truth: Bent.), and two maps.",
        "## Characters\n### Ivy\nOrders: Go. Enclosed: key (Truth: Bent.), 2 maps",
        "## Characters\n### Ivy\nEnclosed: key (Truth: Bent.), 2 maps\nOrders: Go.",
    ],
)
def test_ways_of_writing_an_enclosure(written):
    document = read(f"# M\n{written}\n")
    (order,) = document.orders
    things = [(line.name, line.count, line.truth, line.concealed) for line in order.enclosed]
    assert (order.text, things) == ("Go.", [("key", 1, "Bent.", True), ("maps", 2, "", True)])
    assert document.notices == ()


def test_an_enclosure_that_cannot_be_sent_is_reported():
    assert "none here" in str(read("# M\n## Characters\n### Ivy\nEnclosed: key").notices[0])
    assert "not sent" in str(read(f"# M\n## Orders\nAnyone: Go. Enclosed: {'x' * 50}").notices[0])
    with pytest.raises(Refusal, match="Line 3"):
        read("# M\n## Orders\nAnyone: Go. Enclosed: gun (K3W)")
    (order,) = read("# M\n## Orders\nAnyone: Go. GM: Not yet. Enclosed: key").orders
    assert order.enclosed == ()
