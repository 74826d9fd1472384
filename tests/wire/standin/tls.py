"""TLS in front of the stand-in, with certificates from an authority that is made for the test."""

import asyncio
import socket
import ssl
from contextlib import suppress

import trustme
import yarl

HOST = "127.0.0.1"


class Front:
    """Its port is closed until it first `shows` a certificate."""

    def __init__(self, discord, folder):
        self.authority, self.trust = trustme.CA(), folder / "authority.pem"
        self.authority.cert_pem.write_to_path(self.trust)
        self.is_dead = False
        """Whether it swallows everything, as a line does when the Wi-Fi has gone."""
        self._behind = yarl.URL(discord.url).port
        self._context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._socket, self._server, self._writers = socket.socket(), None, []
        self._socket.bind((HOST, 0))
        place = f"{HOST}:{self._socket.getsockname()[1]}"
        discord.url, discord.gateway.url = f"https://{place}", f"wss://{place}/gateway"

    async def shows(self, name=HOST, authority=None, **dates):
        (authority or self.authority).issue_cert(name, **dates).configure_cert(self._context)
        self._server = self._server or await asyncio.start_server(
            self._relay, sock=self._socket, ssl=self._context
        )

    async def _relay(self, from_bot, to_bot):
        from_discord, to_discord = await asyncio.open_connection(HOST, self._behind)
        self._writers += [to_bot, to_discord]
        await asyncio.gather(self._copy(from_bot, to_discord), self._copy(from_discord, to_bot))

    async def _copy(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                if not self.is_dead:
                    writer.write(data)
        writer.close()

    def close(self):
        (self._server or self._socket).close()
        for writer in self._writers:
            writer.transport.abort()
