"""Games and events as JSON."""

import operator
from collections.abc import Callable
from functools import reduce

import msgspec

from rules.catalogue import EVENTS
from rules.kernel.events import Event
from rules.kernel.game import Game, Play
from rules.kernel.shelf import Shelf
from rules.reading.pack.schema import Pack

encode = msgspec.json.Encoder().encode
decode_game = msgspec.json.Decoder(Game).decode
decode_play = msgspec.json.Decoder(Play).decode
decode_pack = msgspec.json.Decoder(Pack).decode
decode_shelf = msgspec.json.Decoder(Shelf).decode
decode_event: Callable[[bytes | msgspec.Raw], Event] = msgspec.json.Decoder(
    reduce(operator.or_, EVENTS)
).decode
