"""`/game check` where nonces, rate limits, permissions and hung calls are real."""

import pytest

from tests.admin.test_check import marks_in
from tests.wire.standin import Doubt, Fault, until


@pytest.fixture
def tables(idle_bot, tables):
    idle_bot.settings["SEND_PATIENCE"] = "0.7"
    return tables


async def test_it_reports_what_is_refused_and_leaves_nothing_behind(discord, bot, tables):
    discord.rate_limited = True
    well, bare, flaky, altered = tables
    discord.no_files.add(bare.channel)
    assert marks_in(await (await discord.slash(well.gm, well.channel, "game check")).text()) == {}

    discord.refusing = {Doubt.FILE_BY_EDIT}
    text = await (await discord.slash(bare.gm, bare.channel, "game check")).text()
    assert marks_in(text) == {
        "Picture": ("❌", "✅"),  # /game start would refuse this channel.
        "Picture by edit": ("❌", "⚠️"),
        "File": ("❌", "✅"),
    }
    assert text.count("Attach Files") == text.count("arrives as a new message") == 1

    def drop_rows(body):
        """As if Discord had answered 200 and dropped a part."""
        for box in body.get("components") or ():
            box["components"] = box["components"][:7]

    discord.refusing, discord.rejects = set(), drop_rows
    text = await (await discord.slash(altered.gm, altered.channel, "game check")).text()
    assert marks_in(text) == {"Largest card": ("❌", "❌")}
    assert "did not come back as it was sent" in text

    discord.rate_limited, discord.rejects = False, None  # The retries would wait five seconds.
    discord.faults = [
        Fault(f"/channels/{flaky.channel}/", "lost", times=2, method="POST"),
        Fault(f"/channels/{flaky.gm_dm}/", "hang", method="PUT"),
    ]
    hung = await discord.slash(flaky.gm, flaky.channel, "game check")
    await until(lambda: not discord.faults[1].times)
    again = await discord.slash(flaky.gm, flaky.channel, "game check")
    assert "running already" in await again.text()
    text = await hung.text()
    assert marks_in(text)["Card"] == ("❌", "✅")
    assert "Deleting" not in marks_in(text)
    assert "Discord did not answer" in text
    assert not any(discord.channels.values())
    assert not any(discord.pushes.values())
    assert not any(fault.times for fault in discord.faults)
