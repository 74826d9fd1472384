"""What a pack's parts are made of."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.base import limits

Name = Annotated[str, Meta(min_length=1, max_length=limits.TITLE)]
Text = Annotated[str, Meta(min_length=1, max_length=limits.LINE)]
Blurb = Annotated[str, Meta(max_length=limits.LINE)]
Tension = Annotated[int, Meta(ge=0, le=limits.TENSION)]


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass
