"""The tables that come with the bot, and the examples of them in the pack that a GM is handed."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from rules.reading.pack.table_schema import BuiltInTables


@cache
def built_in_tables() -> BuiltInTables:
    tables: dict[str, Any] = {}
    for file in files("rules.reading.pack").joinpath("tables").iterdir():
        tables |= tomllib.loads(file.read_text(encoding="utf-8"))
    return msgspec.convert(tables, BuiltInTables)


@cache
def examples() -> dict[str, str]:
    """One entry as TOML, by its table's name."""
    text = files("rules.reading.pack").joinpath("examples.toml").read_text(encoding="utf-8")
    return {next(iter(tomllib.loads(entry))): entry for entry in text.strip().split("\n\n")}
