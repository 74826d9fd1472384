"""The real command line, with discord.py pointed at the stand-in whose address is in STAND_IN.

SEND_PATIENCE shortens the wait for a send that hangs.
"""

import os

import discord
import yarl


def point_at_stand_in():
    address = yarl.URL(os.environ["STAND_IN"])
    assert address.host == "127.0.0.1"
    discord.http.Route.BASE = str(address)
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = address.with_scheme("ws") / "gateway"


if __name__ == "__main__":
    from bot.base import timeouts
    from bot.cli import main

    point_at_stand_in()
    timeouts.SECONDS = float(os.environ.get("SEND_PATIENCE", timeouts.SECONDS))
    main(prog_name="friend-computer")
