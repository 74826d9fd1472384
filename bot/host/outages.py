"""Why Discord is out of reach, in words for the host, and not too often."""

import logging
import ssl
import time

import aiohttp
import discord

from bot.base import faults
from bot.outgoing.outcomes import NETWORK_ERRORS

_REPEAT_AFTER = 600
# The codes of OpenSSL, then of Windows, then of macOS.
_OUT_OF_DATE = (9, 10, 0x800B0101, -67818, -67819)
_ANOTHER_NAME = (62, 64, 0x800B010F, -67602)


def cause_of(error: BaseException) -> str | None:
    """One sentence with a remedy, or None if the fault is not in the line or at Discord's end."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return _distrust(error.certificate_error)
    if isinstance(error, ssl.SSLCertVerificationError):
        return _distrust(error)
    if isinstance(error, discord.HTTPException | aiohttp.ClientResponseError):
        if error.status == 429:
            return "Discord has had too many requests from this network, which passes by itself."
        if error.status >= 500:
            return f"Discord is having trouble (HTTP {error.status}), which passes by itself."
    if isinstance(error, (*NETWORK_ERRORS, discord.GatewayNotFound)):
        return "Discord cannot be reached, so check the network connection."
    return None


def _distrust(error: Exception) -> str:
    code = getattr(error, "verify_code", None)
    if code in _OUT_OF_DATE:
        return (
            "Discord's certificate has expired or is not yet valid by this computer's clock, which "
            f"says {time.strftime('%d %B %Y')}, so check the date and time."
        )
    if code in _ANOTHER_NAME:
        return (
            "Another site's certificate came in place of Discord's, as it does from a Wi-Fi "
            "sign-in page, so open a browser and sign in to the network."
        )
    return (
        "The certificate given for Discord is from an issuer that this computer does not trust. "
        "An antivirus, a proxy or a Wi-Fi sign-in page is probably in the way, so turn off the "
        "antivirus's HTTPS scanning, sign in to the network, or use another one."
    )


class Outage(logging.Filter):
    """Logs each cause when it is new, and then every ten minutes until Discord is back."""

    def __init__(self) -> None:
        super().__init__()
        self._said: dict[str, float] = {}

    def note(self, error: BaseException) -> None:
        cause = cause_of(error) or f"Lost Discord ({faults.describe(error)})."
        now = time.monotonic()
        if cause not in self._said or now - self._said[cause] >= _REPEAT_AFTER:
            self._said[cause] = now
            faults.log.warning("%s The bot keeps trying. Ctrl-C stops it.", cause)

    def end(self) -> None:
        if self._said:
            self._said.clear()
            faults.log.info("Connected to Discord.")

    def filter(self, record: logging.LogRecord) -> bool:
        """discord.py logs each failed try at the gateway, which is routine, as a crash."""
        if record.exc_info and (error := record.exc_info[1]):
            self.note(error)
            return False
        return True
