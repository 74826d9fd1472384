"""An order in the voice of the society that gives it."""

import zlib

from rules.kernel.draws import Deal
from rules.missions.generator import pools
from rules.reading.names import exact
from rules.reading.pack.built_in import built_in_tables
from rules.reading.pack.schema import Pack
from rules.reading.pack.table_schema import Voice

_FOR_ANY_SOCIETY = "Anyone"


def voice_for(pack: Pack, deal: Deal, patron: str) -> tuple[str, str]:
    """The lines before and after the task. A quarrel that is in no table has none."""
    quarrel, voices = pools.quarrels(pack).entries.get(deal.quarrel), pools.named(pack, "voices")
    name = exact(patron, voices.entries) or exact(_FOR_ANY_SOCIETY, voices.entries)
    if quarrel is None or name is None:
        return "", ""
    voice: Voice = voices.entries[name]
    aim = getattr(quarrel, deal.side).aim
    opening = getattr(voice, aim or "any") or voice.any
    number = zlib.crc32(f"{deal.quarrel}/{deal.side}".encode())
    closing = voice.closings[number % len(voice.closings)] if voice.closings else ""
    # Everyone gets the proviso, so that it does not show whose rival is in their own society.
    proviso = voice.proviso or built_in_tables().voices[_FOR_ANY_SOCIETY].proviso
    return opening, f"{closing} {proviso}".strip()
