"""Discord's gateway: hello, identify, heartbeats, numbered events and resuming."""

import asyncio
import json

from aiohttp import WSMsgType, web

from tests.wire import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
AUTHENTICATION_FAILED = 4004


class Gateway:
    def __init__(self):
        self.url = ""
        self.connected = asyncio.Event()
        self.resumes = 0
        self.identifies = 0
        self.intents = 0
        self.faults = []
        """For the next connections: an HTTP status, or a code to close with before the hello."""
        self._socket = None
        self._session = []
        self._revoked = False

    async def dispatch(self, name, data):
        """An event sent while the socket is down is replayed on a resume, and lost otherwise."""
        frame = json.dumps({"op": DISPATCH, "s": len(self._session) + 1, "t": name, "d": data})
        self._session.append(frame)
        if self.connected.is_set():
            try:
                await self._socket.send_str(frame)
            except ConnectionError:
                self.connected.clear()

    async def drop(self, code=4000):
        self.connected.clear()
        await self._socket.close(code=code)

    async def revoke_token(self):
        """A close code can be lost with its socket, so later tries are refused as well."""
        self._revoked = True
        await self.drop(AUTHENTICATION_FAILED)

    async def send_raw(self, text):
        await self._socket.send_str(text)

    async def serve(self, request):
        fault = self.faults.pop(0) if self.faults else None
        if fault and fault < 1000:
            return web.Response(status=fault)
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        if fault:
            await socket.close(code=fault)
            return socket
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                await self._receive(socket, frame.json())
        if socket is self._socket:
            self.connected.clear()
        return socket

    async def _receive(self, socket, frame):
        if frame["op"] == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif self._revoked:
            await socket.close(code=AUTHENTICATION_FAILED)
        elif frame["op"] == IDENTIFY:
            self._socket, self._session = socket, []
            self.identifies += 1
            self.intents = frame["d"]["intents"]
            self.connected.set()
            ready = {
                "v": 10, "user": payloads.BOT, "session_id": "session", "shard": [0, 1],
                "guilds": [{"id": str(payloads.GUILD), "unavailable": True}],
                "resume_gateway_url": self.url,
                "application": {"id": str(payloads.APPLICATION), "flags": 0},
            }  # fmt: skip
            await self.dispatch("READY", ready)
            await self.dispatch("GUILD_CREATE", payloads.guild())
        elif frame["op"] == RESUME:
            self._socket, sent = socket, frame["d"]["seq"]
            self.resumes += 1
            while sent < len(self._session):
                await socket.send_str(self._session[sent])
                sent += 1
            self.connected.set()
            await self.dispatch("RESUMED", {})
