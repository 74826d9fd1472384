"""The guide's examples are missions, and mean what it says."""

import re
from pathlib import Path

from rules.missions.document.model import Bundle, GmText, ReadAloud, WrittenScene
from rules.missions.document.preview import preview
from tests.missions.samples import read

GUIDE = (Path(__file__).parents[2] / "docs/missions.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```markdown\n(.*?)```", GUIDE, re.DOTALL)


def test_five_lines_are_a_mission():
    (page,) = read(EXAMPLES[0]).pages
    assert page.scene == WrittenScene("The lobby", location_is_heading=True, tension=4)
    assert [type(block) for block in page.blocks] == [ReadAloud, GmText]


def test_the_examples_add_up_to_one():
    source = "\n".join(EXAMPLES[:5])
    shown = preview(read(source), Bundle(source))
    assert "2 scenes, 1 character, 2 NPCs, 0 handouts, 3 orders, 1 item, 1 form" in shown.counts
    assert "Clocks: Air, Fuse (shown)" in shown.names
    assert shown.notices == ()
