"""A thing that is used up is spent once."""

import pytest

from tests.things.test_gear import does, give, kit


@pytest.mark.parametrize("wait", ["secret", "held"])
async def test_a_consumable_is_spoken_for_until_the_gm_answers(quick, wait):
    await quick.configure(results="held" if wait == "held" else "instant")
    await give(quick, "Ann", "Dart", count=2, consumable=True, weapon="O5K")
    throw = {"target": "Bob", "weapon": "Dart", "secret": wait == "secret"}
    quick.dice.d20(20, 20)
    for _ in range(2):
        assert "⚠️" not in (await quick.ann.do("attack", **throw)).text
    await quick.refused(quick.ann.do("attack", **throw), "has not landed")
    await quick.refused(does(quick.ann, "Give", item="Dart", target="Cy"), "has not landed")
    for _ in range(2):
        await quick.gm.press("It fails" if wait == "secret" else "Announce")
    assert "Dart" not in await kit(quick.ann)


async def test_a_closed_round_counts_each_consumable_once(quick):
    await give(quick, "Ann", "Dart", count=2, consumable=True)
    await quick.gm.do("character npc", name="Guard", reveal=True)
    await give(quick, "Guard", "Dart", consumable=True)
    await quick.gm.do("round")
    await quick.ann.do("attack", target="Bob", weapon="Dart")
    await quick.gm.press("Close now")
    assert "⚠️" not in (await does(quick.ann, "Give", item="Dart", target="Cy")).text
    await quick.refused(does(quick.ann, "Give", item="Dart", target="Cy"), "has not landed")
    late = {"target": "Bob", "weapon": "Dart", "actor": "Guard"}
    assert "Added to the round" in (await quick.gm.do("attack", **late)).text
    await quick.refused(quick.gm.do("attack", secret=True, **late), "has not landed")


@pytest.mark.parametrize("falls", ["Ann", "Bob"])
async def test_a_void_challenge_gives_back_what_it_used_up(t214, falls):
    await give(t214, "Ann", "Dart", consumable=True, truth="It is blunt")
    t214.dice.d6(4, 5)
    await t214.ann.do("attack", target="Bob", weapon="Dart", cards="none")
    assert "Dart" not in await t214.profile("Ann")
    await t214.gm.do("character harm", who=falls, condition="Fallen")
    assert "It is blunt" in await t214.profile("Ann")


async def test_a_group_does_not_throw_its_last_consumables_twice(xp):
    await xp.gm.do("character npc", name="Guard", count=2, reveal=True)
    await give(xp, "Guard", "Dart", consumable=True)
    await give(xp, "Guard 2", "Dart", count=2)
    volley = {"actor": "Guard", "target": "Bob", "weapon": "Dart"}
    assert "Skipped" not in (await xp.gm.do("attack", **volley)).text
    assert "Skipped: Guard 1 (none left)" in (await xp.gm.do("attack", **volley)).text
