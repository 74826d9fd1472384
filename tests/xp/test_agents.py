"""A character whose service group is a cover: `IntSec (spying on PLC)`."""

import pytest

from rules.characters.editing import PublicChange, SetStat
from tests import lift, played
from tests.direct import GWEN

AGENT = "IntSec (spying on PLC)"
REAL = "Internal Security"


async def paste(table, who, block):
    return await table.gm.fill(await table.gm.do("character paste", who=who), block=block)


async def secrets_of(player):
    return (await player.do("sheet")).text.partition("Your secrets")[2]


@pytest.fixture
async def agent(xp):
    """Bob is the agent, and nobody is openly in Internal Security."""
    for name in ("Ann", "Bob", "Cy"):
        await xp.set(name, spy="no", **{"service group": "PLC"})
    await paste(xp, "Bob", f"Service group: {AGENT}")
    return xp


async def test_a_missions_agent_is_known_to_their_player_and_the_gm_alone(table):
    await table.start(names=())
    source = f"# Tea\n## Pregens\n### Ivy\nService group: {AGENT}\n### Max\nService group: CPU"
    await lift.load(table.gm, ("tea.md", source.encode()))
    offered = await table.room.person("Onlooker").do("join")
    ivy, rival = await table.seat("Ivy"), await table.seat("Max")

    assert f"you really work for {REAL}" in ivy.dms[-1].text.partition("Your secrets")[2]
    assert f"spy for {REAL}" in await table.profile("Ivy")
    assert f"spy for {REAL}" in (await table.gm.do("screen")).text
    for command in ("sheet", "inbox", "log"):
        await rival.do(command)
    assert "PLC" in (await rival.do("team")).text
    assert "PLC" in str(offered.shown.message.components)
    for shown in (offered.shown, *rival.sees, *rival.dms):
        assert REAL not in str(shown.message.components)


async def test_a_pasted_agent_is_sent_the_sheet_and_is_exposed_by_a_declassification(agent):
    assert f"you really work for {REAL}" in agent.bob.dms[-1].text
    await agent.gm.press("Declassify", await agent.gm.do("debrief"))
    await agent.gm.press("Confirm: declassify")
    assert f"{REAL} agent inside PLC" in agent.last


async def test_making_an_agent_of_someone_in_plc_tells_only_them(agent):
    public, ann = agent.channel_text, len(agent.ann.dms)
    reply = await agent.gm.do("character set", who="Cy", stat="service group", value=AGENT)
    assert f"PLC, as a cover. They secretly work for {REAL}" in reply.text
    assert REAL in agent.cy.dms[-1].text
    assert REAL in await secrets_of(agent.cy)
    assert (agent.channel_text, len(agent.ann.dms)) == (public, ann)


@pytest.mark.parametrize(
    ("stat", "value", "real", "cover"),
    [
        ("service group", "CPU", "CPU", ""),
        ("service group", "PLC (spying on PLC)", "PLC", ""),
        ("service group", "CPU (cover: R&D)", "CPU", "you really work for CPU"),
        ("service group", "Industrial spy (cover: CPU)", "CPU", "you are an industrial spy"),
        ("spy", "no", "PLC", ""),
        ("spy", "yes", "PLC", "you are an industrial spy"),
    ],
)
async def test_a_change_leaves_nothing_false_behind(agent, stat, value, real, cover):
    await agent.set("Bob", **{stat: value})
    secrets = await secrets_of(agent.bob)
    assert REAL not in secrets + await agent.profile("Bob")
    assert cover in secrets if cover else "Cover" not in secrets
    assert f"real service group: {real}".lower() in agent.bob.dms[-1].text.lower()


async def test_a_paste_keeps_the_employer_unless_it_gives_a_service_group(agent):
    await paste(agent, "Bob", "Violence 9")
    assert REAL in await secrets_of(agent.bob)
    await paste(agent, "Bob", "Service group: CPU")
    assert REAL not in await secrets_of(agent.bob) + await agent.profile("Bob")


async def test_a_cover_that_is_not_understood_is_not_announced(agent):
    typed = {"stat": "service group", "value": "IntSec (spying on Sanitation)"}
    await agent.refused(agent.gm.do("character set", who="Cy", **typed), "The table is told")


@pytest.mark.parametrize(
    "value", ["PLC (spying for IntSec)", "PLC (IntSec agent)", "IntSec spying on PLC"]
)
def test_other_ways_to_write_an_agent_tell_the_table_only_the_cover(value):
    game = played.xp()
    game.set("Cy", service_group="CPU")
    game.set("Cy", service_group=value)
    assert (game["Cy"].service_group, game["Cy"].employer) == ("PLC", REAL)
    assert game.last(PublicChange) == PublicChange(game["Cy"].who, "service group", "PLC")


@pytest.mark.parametrize(
    "value", ["IntSec (undercover)", "IntSec agent", "PLC (hates it)", "Industrial spy"]
)
def test_a_group_that_hints_at_a_secret_is_refused(value):
    played.xp().refuses(GWEN, SetStat("Cy", "service group", value), "The table is told")
