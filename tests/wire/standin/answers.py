"""HTTP answers, as discord.py needs them."""

import json

from aiohttp import web


class Refused(Exception):
    """Raised anywhere in a handler, with a status and Discord's code."""


def answer(body, status=200, headers=None):
    # discord.py reads JSON only under exactly this content type.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def error(status, code=0):
    return answer({"message": "Refused by the stand-in", "code": code}, status)


def too_many(wait, *, everywhere=False):
    return answer({"message": "Rate limited", "retry_after": wait, "global": everywhere}, 429)
