"""Reaching Discord: whose certificates are trusted, and a first run on a bad network."""

import asyncio
import os
import signal
import ssl
import sys
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest
import trustme
from discord.http import Route

from bot.base.certificates import system_context
from bot.host.process import CannotConnect, check_token
from tests.wire import payloads
from tests.wire.process import environment
from tests.wire.standin import TOKEN, Fault, until


@pytest.fixture(params=["this system's way", "truststore"])
def trusting(request, discord, front, monkeypatch):
    monkeypatch.setattr(Route, "BASE", discord.url)
    monkeypatch.setenv("SSL_CERT_FILE", str(front.trust))
    system_context.cache_clear()
    with monkeypatch.context() as elsewhere:
        if request.param == "truststore":
            elsewhere.setattr("sys.platform", "freebsd")
        system_context()
    yield
    system_context.cache_clear()


@pytest.mark.usefixtures("trusting")
async def test_each_bad_certificate_is_refused_with_its_cause_and_a_good_one_is_taken(front):
    now, day = datetime.now(UTC), timedelta(days=1)
    for certificate, cause in [
        ({"authority": trustme.CA()}, "issuer that this computer does not trust. An antivirus"),
        ({"name": "sign-in.example"}, "Another site's certificate .* Wi-Fi sign-in page"),
        ({"not_before": now - 2 * day, "not_after": now - day}, "computer's clock"),
        ({"not_before": now + day, "not_after": now + 2 * day}, "computer's clock"),
    ]:
        await front.shows(**certificate)
        with pytest.raises(CannotConnect, match=cause):
            await check_token(TOKEN)
    await front.shows()
    assert (await check_token(TOKEN))[1] == payloads.APPLICATION
    assert system_context().verify_mode == ssl.CERT_REQUIRED


class Terminal:
    def __init__(self, keyboard, process):
        self.keyboard, self.process, self.screen = keyboard, process, ""

    def read(self):
        self.screen += os.read(self.keyboard, 4096).decode()

    async def shows(self, words, times=1):
        try:
            await until(lambda: self.screen.count(words) >= times)
        except TimeoutError:
            raise AssertionError(f"No {words!r} in:\n{self.screen}") from None

    async def paste(self, token, prompt):
        await self.shows("Token:", prompt)
        os.write(self.keyboard, f"{token}\n".encode())


@asynccontextmanager
async def running(discord, folder, **settings):
    import pty

    keyboard, line = pty.openpty()
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.wire.launch", "run"),
        cwd=folder,
        env=environment(discord.url, DATABASE_PATH=str(folder / "games.sqlite3"), **settings),
        stdin=line,
        stdout=line,
        stderr=line,
        start_new_session=True,
    )
    terminal, loop = Terminal(keyboard, process), asyncio.get_running_loop()
    loop.add_reader(keyboard, terminal.read)
    try:
        yield terminal
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
        loop.remove_reader(keyboard)
        os.close(keyboard)
        os.close(line)


@pytest.mark.skipif(sys.platform == "win32", reason="It uses a Unix terminal.")
async def test_the_first_run_keeps_a_token_and_waits_until_discord_can_be_reached(
    discord, front, tmp_path
):
    saved, gateway = tmp_path / ".env", discord.gateway
    hurried = {"LOGIN_PAUSE": "0.05", "SEND_PATIENCE": "1.5", "GATEWAY_PATIENCE": "0.1"}
    async with running(discord, tmp_path, SSL_CERT_FILE=str(front.trust), **hurried) as terminal:
        await terminal.paste("mistaken.token", prompt=1)
        await terminal.shows("cannot be reached, so check the network connection. The bot keeps")
        assert saved.read_text() == "DISCORD_TOKEN=mistaken.token\n"

        await front.shows(authority=trustme.CA())
        await terminal.shows("An antivirus")
        await front.shows("sign-in.example")
        await terminal.shows("open a browser and sign in")
        discord.faults = [Fault("/users/@me$", 503, times=3), Fault("/users/@me$", "hang")]
        await front.shows()

        await terminal.shows("Discord rejected the saved token")
        causes = ("cannot be reached", "An antivirus", "open a browser", "trouble (HTTP 503)")
        assert [terminal.screen.count(cause) for cause in causes] == [1] * len(causes)
        await terminal.paste("still.mistaken", prompt=2)
        await terminal.shows("does not accept that")
        await terminal.paste(f"Bot {TOKEN} ", prompt=3)
        await asyncio.wait_for(gateway.connected.wait(), 20)
        await (await discord.slash(7, 70, "game start")).text()
        pack = await discord.slash(7, 70, "game pack", file=("pack.toml", b"[house]\nrations = 3"))
        assert "Did you mean ration?" in await pack.text()

        # discord.py would go on trying the gateway, ever more seldom. The bot logs in afresh.
        gateway.faults = [503] * 100
        await gateway.drop()
        await terminal.shows("Invite the bot to a server", 2)
        gateway.faults = []
        await terminal.shows("Connected to Discord.")

        front.is_dead = True
        terminal.process.send_signal(signal.SIGINT)
        assert await asyncio.wait_for(terminal.process.wait(), 15) == 0
    for words in ("Reset Token", "cannot be checked yet", "oauth2/authorize?client_id=900"):
        assert words in terminal.screen
    assert TOKEN not in terminal.screen
    assert "Traceback" not in terminal.screen
    assert saved.read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert saved.stat().st_mode & 0o777 == 0o600
    assert f"There is no token in {saved}." in terminal.screen
