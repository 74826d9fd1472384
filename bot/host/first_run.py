"""Getting a token from someone who has never hosted a bot."""

import asyncio
import os
import sys
from pathlib import Path

import click

from bot.app import invite_link
from bot.host.environment import BadSettings, clean_token, save_token
from bot.host.process import CannotConnect, TokenRejected, check_token

_STEPS = """\
There is no token in {env_file}.
If you have run the bot before, press Ctrl-C and start it from the same folder.

Friend Computer needs a bot account of its own. This takes about three minutes.

  1. Open https://discord.com/developers/applications and log in.
  2. Press New Application, give it a name, and press Create.
  3. Choose Installation on the left, set Install Link to None, and save.
  4. Choose Bot on the left, turn off Public Bot, and save. Now only you can
     add the bot to a server. Leave every privileged intent off.
  5. On the same page, press Reset Token, and copy the token.

The token is the bot's password. It will not show while you paste it.
"""
_AGAIN = """\
Discord rejected the saved token. Open https://discord.com/developers/applications,
choose your application and then Bot, press Reset Token, and copy the new one.
It will not show while you paste it.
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
    click.echo(_STEPS.format(env_file=env_file.absolute()))
    _take_token(env_file.absolute())


def ask_again(env_file: Path) -> None:
    click.echo(_AGAIN)
    _take_token(env_file.absolute())


def _take_token(env_file: Path) -> None:
    for _ in range(_TRIES):
        try:
            token = clean_token(click.prompt("Token", hide_input=True))
            click.echo("Asking Discord about it...")
            name, application = asyncio.run(check_token(token))
        except (BadSettings, TokenRejected):
            click.echo("Discord does not accept that. Copy the token from the Bot page again.")
            continue
        except KeyboardInterrupt:  # During the check. The portal shows a token only once.
            save_token(env_file, token)
            click.echo(f"\nThe token is saved, unchecked, in {env_file}.")
            raise
        except CannotConnect:  # The bot will say the cause, and wait.
            save_token(env_file, token)
            click.echo(f"\nThe token cannot be checked yet, but it is saved in {env_file}.")
            click.echo("Once the bot connects, it prints a link that adds it to your server.\n")
        else:
            save_token(env_file, token)
            click.echo(f"\nThat is {name}. The token is saved in {env_file}.")
            link = invite_link(application)
            click.echo(f"Open this link to add the bot to your server:\n\n  {link}\n")
        click.echo("Then type /game start in a channel. The bot runs while this window is open.\n")
        return
    raise BadSettings("No working token was given, so nothing was saved.")
