"""A roll that the GM turns round only just succeeds, or only just fails."""

import pytest

from tests.table import joined


@pytest.fixture
async def marksman(quick):
    """Ann shoots at rank 12, and the table sees the die."""
    await quick.set("Ann", **{"Energy Weapons": 12})
    await quick.configure(dice="open", results="held")
    return quick


async def test_a_secret_miss_that_works_is_a_bare_success(marksman):
    marksman.dice.d20(13)
    await marksman.ann.do("attack", target="Bob", secret=True)
    report = marksman.gm.dms[-1]
    await marksman.gm.press("It works")
    assert "Success, margin +0 · Wounded · overruled" in report.text
    assert "d20 13 against 12" in report.text
    assert "Wounded" in await marksman.profile("Bob")


@pytest.mark.parametrize("button", ["Overrule", "Amend"])
@pytest.mark.parametrize(
    ("die", "outcome", "margin", "shown"), [(13, "Success", "+0", 12), (1, "Failure", "-1", 13)]
)
async def test_the_table_sees_a_die_that_fits_the_ruling(
    marksman, button, die, outcome, margin, shown
):
    marksman.dice.d20(die)
    await marksman.ann.do("attack", target="Bob")
    pressed = await marksman.gm.press(button)
    if button == "Amend":
        await marksman.gm.fill(pressed, outcome=outcome)
        await marksman.gm.press("Announce")
    assert f"{outcome}, margin {margin}" in joined(marksman.gm.dms)
    assert f"d20: {shown}" in marksman.last
    assert outcome in marksman.last
    assert ("Wounded" in await marksman.profile("Bob")) == (outcome == "Success")
