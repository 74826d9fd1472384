"""Settings from the environment and from a `.env` file, however that was saved."""

import os
import re
from collections.abc import Mapping
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from bot.settings import Settings, default_database
from rules.base.replies import Refusal
from rules.reading.decoding import decode
from rules.reading.names import closest

NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_PATH",
    "SHARD_COUNT",
    "LOG_LEVEL",
    "FLOOD_BURST",
    "GAMES_PER_SERVER",
    "MEGABYTES_PER_SERVER",
    "UPLOADS_PER_PERSON",
)
_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_QUOTES = "\"'“”\u2018\u2019 \t\u00a0\u200b"
_CURLY_SINGLE = re.compile(r"(?m)= *[\u2018\u2019](.*?)[\u2018\u2019'](?=\s*(#|$))")
_BACKSLASH = re.compile(r"""(?<=["'])\\\\(?=[\w.-]+\\\w)|(?P<escape>\\[\\'])|\\""")
"""The two that begin a network path, an escape that was meant, or one alone."""


class BadSettings(Exception):
    """The text is one sentence for the operator, and never holds the token."""


def clean_token(pasted: str) -> str:
    token = re.sub(r"^bot\s+", "", pasted.strip().strip(_QUOTES), flags=re.IGNORECASE)
    token = token.strip(_QUOTES)
    if not re.fullmatch(r"[\w.-]*", token, re.ASCII):
        raise BadSettings("DISCORD_TOKEN holds spaces or odd characters, so copy it again.")
    return token


def _text_of(path: Path) -> str:
    try:
        return decode(path.read_bytes(), may_garble=True)  # Its comments need not be legible.
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise BadSettings(f"{path} cannot be read ({error.strerror}).") from None
    except Refusal:
        raise BadSettings(f"{path} is not a text file, so save it again as plain text.") from None


def _as_meant(text: str) -> str:
    r"""Straight quotes, and NUL for the backslashes of a Windows path: its \n is no escape."""
    text = re.sub("[“”]", '"', _CURLY_SINGLE.sub(r'="\1"', text.replace("\u200b", "")))
    return _BACKSLASH.sub(lambda found: found["escape"] or "\0" * len(found[0]), text)


def _read_file(path: Path) -> dict[str, str]:
    values = {}
    for name, value, source, broken in parse_stream(StringIO(_as_meant(_text_of(path)))):
        blank_lines = source.string.removesuffix(source.string.lstrip()).count("\n")
        line = f"Line {source.line + blank_lines} of {path}"
        if broken or (name and value is None):
            raise BadSettings(f"{line} is not of the form NAME=value.")
        if name is None or value is None:
            continue
        if name.upper() in NAMES:
            if "\n" in value:
                raise BadSettings(f"{line} has a quotation mark that is not closed on that line.")
            values[name.upper()] = value.replace("\0", "\\").strip(_QUOTES)
        elif guess := closest(name, NAMES):
            raise BadSettings(f"{line} is no setting: did you mean {guess}?")
    return values


def _expanded(path: str | Path) -> Path:
    try:
        return Path(path).expanduser()
    except RuntimeError:
        raise BadSettings(
            f"DATABASE_PATH begins with {Path(path).parts[0]}, which is nobody's home folder."
        ) from None


def _number(values: Mapping[str, str], name: str, default: int) -> int:
    text = values.get(name, str(default))
    if not re.fullmatch(r"[1-9][0-9]{0,5}", text):
        raise BadSettings(f"{name} must be a whole number, 1 or more.")
    return int(text)


def _as_saved(env_file: Path) -> Path:
    with_txt = env_file.with_name(f"{env_file.name}.txt")  # As Notepad likes to save it.
    return with_txt if with_txt.is_file() and not env_file.exists() else env_file


def load_settings(env_file: Path, environment: Mapping[str, str] = os.environ) -> Settings:
    """The environment wins over the file. A relative path in the file is relative to the file."""
    from_file = {name: value for name, value in _read_file(_as_saved(env_file)).items() if value}
    if path := from_file.get("DATABASE_PATH"):
        from_file["DATABASE_PATH"] = str(env_file.parent / _expanded(path))
    values = from_file | {name: environment[name] for name in NAMES if environment.get(name)}
    level = values.get("LOG_LEVEL", Settings.log_level).upper()
    if level not in _LEVELS:
        raise BadSettings(f"LOG_LEVEL must be one of {', '.join(_LEVELS)}.")
    return Settings(
        database=_expanded(values.get("DATABASE_PATH") or default_database()).absolute(),
        token=clean_token(values.get("DISCORD_TOKEN", "")),
        shard_count=_number(values, "SHARD_COUNT", Settings.shard_count),
        log_level=level,
        flood_burst=_number(values, "FLOOD_BURST", Settings.flood_burst),
        games_per_server=_number(values, "GAMES_PER_SERVER", Settings.games_per_server),
        megabytes_per_server=_number(values, "MEGABYTES_PER_SERVER", Settings.megabytes_per_server),
        uploads_per_person=_number(values, "UPLOADS_PER_PERSON", Settings.uploads_per_person),
    )


def save_token(env_file: Path, token: str) -> None:
    """Keeps the file's other lines, and leaves it readable by its owner alone."""
    statements = parse_stream(StringIO(_text_of(_as_saved(env_file))))
    others = (s.original.string for s in statements if (s.key or "").upper() != "DISCORD_TOKEN")
    kept = "".join(others).splitlines()
    try:
        env_file.touch(mode=0o600)
        env_file.chmod(0o600)
        env_file.write_text("\n".join([*kept, f"DISCORD_TOKEN={token}", ""]), encoding="utf-8")
    except OSError as error:
        raise BadSettings(
            f"{env_file} cannot be written ({error.strerror}), so use another folder."
        ) from None
