import logging
import re

import pytest

from bot import app
from bot.simulated.room import open_room


@pytest.mark.logs_errors
async def test_an_unexpected_error_gives_a_reference_and_logs_no_secret(xp, caplog):
    def broken_die(sides):
        raise RuntimeError("the plot: poison the vats")

    xp.dice.roll = broken_die
    with caplog.at_level(logging.DEBUG, logger="friend_computer"):
        reply = await xp.refused(
            xp.ann.do("power", intent="poison the vats", spend=2), "Nothing was changed or spent"
        )
    reference = re.search(r"reference (\w+)", reply.text)[1]
    assert f"Error {reference} while answering an interaction: RuntimeError" in caplog.text
    assert "broken_die" in caplog.text
    assert "poison" not in caplog.text


@pytest.mark.parametrize(
    "custom_id", ["nonsense", "abc|0n|NoSuchAction", "abc|0n|PlaceBid", "{game}|0n|Tick"]
)
async def test_a_button_that_makes_no_sense_is_refused(xp, custom_id):
    card = xp.room.public[-1]
    stored = xp.env.backend.get_message(xp.room.channel.id, card.message.id)
    stored.components[0]["components"][-1]["components"][0]["custom_id"] = custom_id.format(
        game=(await xp.game()).id
    )
    await xp.refused(xp.ann.press("Act", card), "")


async def test_a_cog_that_fails_to_load_stops_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(app, "COGS", (*app.COGS, "missing"))
    with pytest.raises(ModuleNotFoundError, match="missing"):
        async with open_room(tmp_path / "games.sqlite3"):
            pass
