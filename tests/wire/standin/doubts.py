"""Calls that Discord may refuse. Numbers are issues in discord/discord-api-docs."""

from enum import Enum

from tests.wire.standin import messages


class Doubt(Enum):
    FILE_BY_EDIT = "a new file in any edit, which a follow-up to a loading reply is too (7529)"
    FILE_KEPT = "an edit that shows, by attachment://, a file that the message already had"
    FILE_BY_ADDRESS = "a gallery sent back with the address that Discord gave its picture"
    FILE_IN_FIRST_RESPONSE = "documented, but the upload has to fit in the three seconds"
    REPLY_AFTER_FORM = "an edit of the original response, or a follow-up, after a form was opened"
    UPDATE_FROM_FORM = "a submitted form answered by an update, at once or deferred (5486, 8612)"
    REACTION_IN_DM = "the documentation names permissions, which only a server has"
    CARD_BY_EDIT = "plain text edited into Components V2"

    @property
    def refusal(self):
        special = {Doubt.REPLY_AFTER_FORM: (404, 10008), Doubt.REACTION_IN_DM: (403, 50003)}
        return special.get(self, (400, 50035))


STRICT = frozenset(Doubt) - {Doubt.CARD_BY_EDIT}
"""Edit Message documents that one. Refusing it would also hide a picture added to push text."""


def about_message(before, body, uploads):
    """`before` is None for a new message."""
    addresses = [media["url"] for media in messages.media_in(body)]
    was_plain = before and before.get("content")
    present = {
        Doubt.CARD_BY_EDIT: was_plain and body["flags"] & messages.COMPONENTS_V2,
        Doubt.FILE_BY_EDIT: before is not None and uploads,
        Doubt.FILE_BY_ADDRESS: any(not url.startswith(messages.ATTACHED) for url in addresses),
        Doubt.FILE_KEPT: messages.names_shown(body) - {file.name for file in uploads},
    }
    return [doubt for doubt, found in present.items() if found]
