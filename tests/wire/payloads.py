"""The least that discord.py needs of Discord's own objects."""

from urllib.parse import quote

APPLICATION = 900
BOT = {
    "id": "901",
    "username": "Friend Computer",
    "discriminator": "0",
    "avatar": None,
    "bot": True,
}
GUILD = 1 << 22
DM_OFFSET = 10**9
"""A user's DM channel is their id plus this."""
LARGEST_FILE = 10 * 2**20
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_ALL_PERMISSIONS, _ATTACH_FILES = (1 << 50) - 1, 1 << 15


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def application():
    return {
        "id": str(APPLICATION), "name": "Friend Computer", "description": "", "icon": None,
        "bot_public": True, "bot_require_code_grant": False, "owner": user(1), "verify_key": "",
    }  # fmt: skip


def guild():
    return {"id": str(GUILD), "name": "Alpha Complex", "owner_id": "1", "member_count": 1}


def message(message_id, channel, body):
    allowed = (body.get("allowed_mentions") or {}).get("users", ())
    mentions = [user(each) for each in allowed if f"<@{each}>" in (body.get("content") or "")]
    return {
        "id": str(message_id), "channel_id": str(channel), "type": 0, "author": BOT,
        "content": body.get("content") or "",
        "timestamp": _LONG_AGO, "edited_timestamp": None, "tts": False, "mention_everyone": False,
        "mentions": mentions, "mention_roles": [], "attachments": [], "embeds": [], "pinned": False,
        "flags": body.get("flags", 0), "components": body.get("components") or [],
    }  # fmt: skip


def is_dm(channel):
    return DM_OFFSET < channel < 2 * DM_OFFSET


def dm(person):
    return {"id": str(person + DM_OFFSET), "type": 1, "recipients": [user(person)]}


def _in_server(user_id, channel):
    member = {
        "user": user(user_id), "roles": [], "joined_at": _LONG_AGO, "flags": 0, "permissions": "0",
    }  # fmt: skip
    place = {
        "id": str(channel), "type": 0, "name": "mission", "position": 0, "guild_id": str(GUILD),
    }  # fmt: skip
    return {"guild_id": str(GUILD), "channel": place, "member": member}


def interaction(interaction_id, kind, user_id, channel, data, *, files=True):
    place = (
        {"channel": dm(user_id), "user": user(user_id), "context": 1}
        if is_dm(channel)
        else _in_server(user_id, channel)
    )
    return place | {
        "id": str(interaction_id), "application_id": str(APPLICATION), "type": kind, "version": 1,
        "token": f"token{interaction_id}", "channel_id": str(channel), "data": data,
        "app_permissions": str(_ALL_PERMISSIONS - (0 if files else _ATTACH_FILES)),
        "attachment_size_limit": LARGEST_FILE,
    }  # fmt: skip


def thread(channel, *, private=False, locked=False):
    metadata = {
        "archived": False, "auto_archive_duration": 60, "archive_timestamp": _LONG_AGO,
        "locked": locked,
    }  # fmt: skip
    return {
        "id": str(channel), "type": 12 if private else 11, "name": "mission", "parent_id": "77",
        "guild_id": str(GUILD), "owner_id": "1", "message_count": 0, "member_count": 1,
        "thread_metadata": metadata,
    }  # fmt: skip


def thread_member(channel):
    return {"id": str(channel), "user_id": BOT["id"], "join_timestamp": _LONG_AGO, "flags": 0}


def voice_channel(channel):
    return {
        "id": str(channel), "type": 2, "name": "mission", "position": 0, "guild_id": str(GUILD),
        "bitrate": 64000, "user_limit": 0,
    }  # fmt: skip


def attachment(number, name, size, host):
    url = f"{host}/attachments/{number}/{quote(name)}"
    return {"id": str(number), "filename": name, "size": size, "url": url, "proxy_url": url}


def command(name, options):
    """An option that is a dict is an attachment."""
    kinds = {str: 3, int: 4, bool: 5, dict: 11}
    files = {value["id"]: value for value in options.values() if isinstance(value, dict)}
    given = [
        {"name": key, "type": kinds[type(v)], "value": v["id"] if isinstance(v, dict) else v}
        for key, v in options.items()
    ]
    resolved = {"resolved": {"attachments": files}} if files else {}
    root, *leaf = name.split()
    nested = [{"name": leaf[0], "type": 1, "options": given}] if leaf else given
    return {"id": "902", "name": root, "type": 1, "options": nested} | resolved
