"""The real command line, with discord.py pointed at the stand-in whose address is in STAND_IN.

SEND_PATIENCE shortens the wait for a send that hangs, GATEWAY_PATIENCE the wait for a gateway that
stays down, LOGIN_PAUSE the pause after a failed login, and DEFER_AFTER the time before a deferral.
"""

import os

import discord
import yarl


def point_at_stand_in():
    address = yarl.URL(os.environ["STAND_IN"])
    assert address.host == "127.0.0.1"
    discord.http.Route.BASE = str(address)
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = (
        address.with_scheme(address.scheme.replace("http", "ws")) / "gateway"
    )


if __name__ == "__main__":
    from bot.base import timeouts
    from bot.cli import main
    from bot.host import gateway_watch, process
    from bot.incoming import answering

    point_at_stand_in()
    timeouts.SECONDS = float(os.environ.get("SEND_PATIENCE", timeouts.SECONDS))
    gateway_watch.PATIENCE = float(os.environ.get("GATEWAY_PATIENCE", gateway_watch.PATIENCE))
    answering.DEFER_AFTER = float(os.environ.get("DEFER_AFTER", answering.DEFER_AFTER))
    if pause := os.environ.get("LOGIN_PAUSE"):
        process.LOGIN_PAUSES = (float(pause),)
    main(prog_name="friend-computer")
