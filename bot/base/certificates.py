"""Which certificates the bot trusts: those that the operating system does."""

import ssl
import sys
from functools import cache

import truststore


@cache
def system_context() -> ssl.SSLContext:
    """Python's own list may be empty on a Mac, and lacks what Windows fetches on demand."""
    if sys.platform == "linux" and ssl.get_default_verify_paths().cafile:
        # This file is the system's list. truststore would read it again for every connection,
        # and hold up every table for tens of milliseconds each time.
        context = ssl.create_default_context()
    else:
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.set_default_verify_paths()  # So that SSL_CERT_FILE adds to it, as is usual.
    context.set_alpn_protocols(["http/1.1"])
    return context
