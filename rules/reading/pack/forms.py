"""A pack's forms, and the built-in ones."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated

from msgspec import Meta

from rules.base import limits
from rules.reading.pack.parts import Text

Questions = Annotated[tuple[Text, ...], Meta(min_length=1, max_length=limits.QUESTIONS)]


@cache
def built_in_forms() -> Mapping[str, tuple[str, ...]]:
    text = files("rules.reading.pack").joinpath("forms.toml").read_text(encoding="utf-8")
    return {title: tuple(questions) for title, questions in tomllib.loads(text).items()}
