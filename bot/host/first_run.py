"""Getting a token from someone who has never hosted a bot."""

import asyncio
import os
import sys
from pathlib import Path

import click

from bot.app import invite_link
from bot.host.environment import BadSettings, clean_token, save_token
from bot.host.process import TokenRejected, check_token

_STEPS = """\
Friend Computer needs a bot account of its own. This takes about three minutes.

  1. Open https://discord.com/developers/applications and log in.
  2. Press New Application, give it a name, and press Create.
  3. Choose Installation on the left, set Install Link to None, and save.
  4. Choose Bot on the left, turn off Public Bot, and save. Now only you can
     add the bot to a server. Leave every privileged intent off.
  5. On the same page, press Reset Token, and copy the token.

The token is the bot's password. It will not show while you paste it.
"""
_TRIES = 3


def can_ask() -> bool:
    """Whether someone is at a terminal."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    if os.name == "nt":  # Windows calls its NUL device a terminal too, but gives it no size.
        try:
            os.get_terminal_size()
        except (OSError, ValueError):
            return False
    return True


def ask_for_token(env_file: Path) -> None:
    click.echo(_STEPS)
    for _ in range(_TRIES):
        try:
            token = clean_token(click.prompt("Token", hide_input=True))
            name, application = asyncio.run(check_token(token))
        except (BadSettings, TokenRejected):
            click.echo("Discord does not accept that. Copy the token from the Bot page again.")
            continue
        save_token(env_file, token)
        click.echo(f"\nThat is {name}. The token is saved in {env_file.absolute()}.")
        click.echo(
            f"Open this link to add the bot to your server:\n\n  {invite_link(application)}\n"
        )
        click.echo("Then type /game start in a channel. The bot runs while this window is open.\n")
        return
    raise BadSettings("No working token was given, so nothing was saved.")
