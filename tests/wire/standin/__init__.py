"""A small Discord on loopback. It enforces the reply deadline, sizes, nonces and rate limits.

`world` has its state and what people do there, `channels` and `replies` what the bot may call,
`doubts` what it refuses when strict, `uplink` a slow line to it, and `tls` a certificate.
"""

from tests.wire.payloads import DM_OFFSET
from tests.wire.standin.doubts import STRICT, Doubt
from tests.wire.standin.messages import files_of, text_of
from tests.wire.standin.server import TOKEN, Fault
from tests.wire.standin.world import StandIn, until

__all__ = [
    "DM_OFFSET", "STRICT", "TOKEN", "Doubt", "Fault", "StandIn", "files_of", "text_of", "until",
]  # fmt: skip
