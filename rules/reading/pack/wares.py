"""The catalogue's entries, and the built-in ones for a pack that has none of its own."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated

import msgspec
from msgspec import Meta

from rules.base import limits
from rules.base.values import Clearance
from rules.reading.pack.parts import Blurb, Part

MOST_WARES = 100
"""What a form's lists hold."""
_Short = Annotated[str, Meta(max_length=limits.TITLE)]


class Ware(Part, frozen=True, omit_defaults=True):
    price: Annotated[int, Meta(ge=0, le=limits.POINTS // 10)]
    clearance: Clearance
    count: Annotated[int, Meta(ge=1, le=99)] = 1
    consumable: bool = False
    weapon: _Short = ""
    specialty: _Short = ""
    armour: _Short = ""
    truth: Blurb = ""


@cache
def built_in_wares() -> dict[str, Ware]:
    text = files("rules.reading.pack").joinpath("catalogue.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Ware])
