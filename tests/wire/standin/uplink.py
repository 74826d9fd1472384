"""A home's uplink: a relay on loopback that carries all that the bot sends at one shared rate.

Connections take turns, a packet or a few milliseconds each, so a request beside k uploads has
1/(k+1) of the line. Headers and gateway frames count. What comes down is not slowed, and there
is no distance, loss, TLS or overfull router queue.
"""

import asyncio
import socket
import time
from contextlib import asynccontextmanager, suppress

_PACKET, _TURN, _WINDOW = 1460, 0.004, 2**16


class Uplink:
    def __init__(self, rate):
        self.rate = rate
        """Bits a second. It may be changed at any time, and `math.inf` is loopback's own speed."""
        self.carried = 0
        self._free_at = 0
        self._relays = set()

    async def _send_up(self, reader, writer):
        behind = None
        while data := await reader.read(turn := self._turn()):
            # A flow with more to send rejoins the queue as of its last turn, however late we woke.
            self._free_at = max(self._free_at, behind or time.perf_counter())
            self._free_at += len(data) * 8 / self.rate
            behind = self._free_at if len(data) == turn else None
            await asyncio.sleep(self._free_at - time.perf_counter())
            behind = behind and max(behind, time.perf_counter() - 10 * _TURN)
            self.carried += len(data)
            writer.write(data)
            await writer.drain()

    def _turn(self):
        return int(min(max(_PACKET, self.rate / 8 * _TURN), _WINDOW))

    async def _send_down(self, reader, writer):
        while data := await reader.read(_WINDOW):
            writer.write(data)
            await writer.drain()

    async def _relay(self, port, from_bot, to_bot):
        from_discord, to_discord = await asyncio.open_connection("127.0.0.1", port)
        ways = [
            asyncio.create_task(self._send_up(from_bot, to_discord)),
            asyncio.create_task(self._send_down(from_discord, to_bot)),
        ]
        try:
            await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for way in ways:
                way.cancel()
            to_discord.close()
            to_bot.close()
            await asyncio.gather(*ways, return_exceptions=True)

    @asynccontextmanager
    async def leading_to(self, port):
        """Gives the port for the bot to use."""

        def accept(reader, writer):
            relay = asyncio.create_task(self._relay(port, reader, writer))
            self._relays.add(relay)
            relay.add_done_callback(self._relays.discard)

        # With loopback's own sizes, the kernel would swallow megabytes before the bot had to wait.
        listener = socket.socket()
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _WINDOW)
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, _PACKET)
        listener.bind(("127.0.0.1", 0))
        server = await asyncio.start_server(accept, sock=listener, backlog=1024)
        try:
            yield listener.getsockname()[1]
        finally:
            server.close()
            for relay in self._relays:
                relay.cancel()
            await asyncio.gather(*self._relays, return_exceptions=True)
