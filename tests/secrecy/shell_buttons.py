"""Reaching the buttons of `bot/errands.py`, which generated games cannot: they need Discord."""

from contextlib import contextmanager

from bot import controls
from tests import lift, limits

UPLOADS_LIMITED = {"status": 403, "code": 400001}


@contextmanager
def failing(table, people, **error):
    """Meanwhile every edit in their DMs fails, and so does each picture, which an edit adds."""
    for person in people:
        path = f"/channels/{person.member.user.dm_channel.id}/messages/*"
        table.env.inject_error("PATCH", path, times=None, **error)
    yield
    table.env.backend.faults.clear()


async def refused_picture(table, *readers, name="map"):
    """Gives the notice that tells the GM."""
    to, picture = ", ".join(each.name for each in readers), ("map.png", lift.png(name))
    with failing(table, readers, **UPLOADS_LIMITED):
        await table.gm.do("say", to=to, picture=picture)
    assert table.gm.can_press("Send it again", table.gm.dms[-1])
    return table.gm.dms[-1]


async def pictures_in(messages):
    return [await file.read() for shown in messages for file in shown.message.attachments]


def action_on(shown, kind):
    texts = [
        controls.parse(part["custom_id"]).action for part in shown.parts if "custom_id" in part
    ]
    return next(controls.decode_action(t) for t in texts if t.split("|")[0] == kind.__name__)


async def press_as(table, person, action):
    """As if that button of this game had strayed onto a public card."""
    card, game = next(each for each in table.room.public if each.buttons), await table.game()
    stored = table.env.backend.get_message(table.room.channel.id, card.message.id)
    button = next(part for part in limits.walk(stored.components) if part["type"] == 2)
    own = button["custom_id"]
    button["custom_id"] = controls.custom_id(game.id, 99, "n", controls.encode_action(action))
    try:
        return await person.press(button["label"], card)
    finally:
        button["custom_id"] = own
