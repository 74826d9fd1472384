"""What Discord asks of a message, what it gives back, and what a phone needs of one.

A message is kept as the JSON that the bot sent, with its `Attachment`s under "files".
"""

from copy import deepcopy
from dataclasses import dataclass, field

from tests import limits
from tests.wire import payloads

EPHEMERAL, LOADING, SILENT, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 12, 1 << 15
ATTACHED = "attachment://"
_ROW, _FILE = 1, 13


@dataclass
class Attachment:
    id: int
    name: str
    content: bytes = field(repr=False)
    channel: int
    message: int = 0
    """It stays 0 if the request was refused."""


def parts_of(body):
    return limits.walk(body.get("components") or ())


def text_of(body):
    """Of a card. Plain text is the body's "content"."""
    return "\n".join(part["content"] for part in parts_of(body) if "content" in part)


def media_in(body):
    return [
        media
        for part in parts_of(body)
        for media in (part.get("file"), *(item["media"] for item in part.get("items", ())))
        if media
    ]


def names_shown(body):
    addresses = (media["url"] for media in media_in(body))
    return {url.removeprefix(ATTACHED) for url in addresses if url.startswith(ATTACHED)}


def files_of(body):
    """Those that a reader sees, by name. A card hides any that no component shows."""
    is_card, shown = body.get("flags", 0) & COMPONENTS_V2, names_shown(body)
    return {f.name: f.content for f in body.get("files", ()) if f.name in shown or not is_card}


def changed(before, change, uploads):
    """An edit keeps what it does not name, and can neither take a flag away nor add privacy."""
    flags, files = change.get("flags") or 0, []
    if before is not None:
        flags, files = before["flags"] & ~LOADING | flags & COMPONENTS_V2, before["files"]
    if files and "attachments" in change:
        kept = {int(each["id"]) for each in change["attachments"] or ()}
        files = [file for file in files if file.id in kept]
    return (before or {}) | change | {"flags": flags, "files": files + uploads}


def faults(body):
    content, is_card = body.get("content") or "", body["flags"] & COMPONENTS_V2
    components = body.get("components") or ()
    broken = {
        "content beside Components V2": is_card and content,
        "components without their flag": not is_card and any(c["type"] != _ROW for c in components),
        "an empty message": not (content or components or (body["files"] and not is_card)),
        "long content": len(content) > 2000,
        "a long nonce": len(body.get("nonce", "")) > 25,
        "a file that was not uploaded": names_shown(body) - {f.name for f in body["files"]},
        "a File component with an address": any(
            part["type"] == _FILE and not part["file"]["url"].startswith(ATTACHED)
            for part in parts_of(body)
        ),
    }
    found = [fault for fault, present in broken.items() if present]
    return found + (limits.message_faults(components) if components else [])


def as_given_back(number, channel, body, host):
    """A file that a component shows is not under "attachments". Its media has `attachment_id`."""
    if not body.get("files"):
        return payloads.message(number, channel, body)
    body = body | {"components": deepcopy(body.get("components") or [])}
    files = {
        ATTACHED + file.name: payloads.attachment(file.id, file.name, len(file.content), host)
        for file in body["files"]
    }
    unshown = dict(files)
    for media in media_in(body):
        if file := files.get(media["url"]):
            unshown.pop(media["url"], None)
            media.update(url=file["url"], proxy_url=file["url"], attachment_id=file["id"])
    return payloads.message(number, channel, body) | {"attachments": list(unshown.values())}
