"""Word of cards and replies that went astray."""

from bot.cards.card import AMBER, Button, Buttons, Card, card, render
from bot.cards.text import dotted, plain, said, small
from bot.errands import SendFilesAgain
from rules.admin.undelivered import LateReceipt, TableUnreachable
from rules.kernel.events import TABLE, DeliveryFault
from rules.views.mail import ShowWholePublicCard

_REMEDIES: dict[DeliveryFault, str] = {
    "permission": "I may not post in the game's channel. Give me View Channel, Send Messages and "
    "Attach Files there, and for a thread Send Messages in Threads.",
    "deleted": "The game's channel is gone. Use `/game move` in another channel of that server.",
    "access": "I cannot see the game's channel. If it is a private thread, @mention me there, "
    "which adds me to it. Otherwise check that I am in the server and may view the channel.",
    "thread": "I am not in the game's private thread. @mention me there, which adds me to it.",
    "voice": "I may not enter the game's voice channel, which its chat requires. Give me View "
    "Channel and Connect there.",
    "locked": "The game's thread is locked. Unlock it, or use `/game move` in another channel.",
    "denied": "Discord refuses my messages in the game's channel, and I cannot tell why. Show "
    "this to the bot's host, or use `/game move` in another channel.",
}
_REJECTIONS: dict[DeliveryFault, str] = {
    "blocked": "Discord rejected it. Please show this to the bot's host.",
    "automod": "This server's AutoMod blocked it. A moderator can change its rules.",
    "bug": "That is a bug in the bot. Please show this to the bot's host.",
}
_FOR_FILES: dict[DeliveryFault, str] = {
    "attaching": "I lack Attach Files in that channel. Allow it under Edit Channel, Permissions.",
    "uploads": "Discord has limited uploads on this server.",
    "explicit": "Discord's filter took it for explicit content. If it is a picture, use another.",
    "size": "It is larger than Discord takes there. If it is a picture, use a smaller one.",
    "network": "The bot's connection failed on the way. Try again.",
    "file": "Discord rejected it. Please show this to the bot's host.",
}
_REFUSED_FOR_GOOD = ("explicit", "size")
"""The same file would meet these again."""
DMS_CLOSED = (
    "I could not DM you, so secrets will wait in /inbox. To get them by DM, open this server's "
    "menu, choose Privacy Settings, and allow Direct Messages."
)


def file_not_sent(called: str, cause: DeliveryFault, detail: str) -> str:
    """In plain text, under a private reply."""
    return f"⚠️ The {called} could not be sent ({detail}). {_FOR_FILES[cause]}"


def reply_refused(cause: DeliveryFault, detail: str, *, form: bool = False) -> str:
    """In plain text, in place of a private reply."""
    why = _FOR_FILES[cause]
    if form:
        return f"⚠️ The form could not be opened ({detail}). {why}"
    return small(f"⚠️ This could not be shown as a card, so it has no buttons ({detail}). {why}")


def remedy_for(cause: DeliveryFault) -> str:
    return (_REMEDIES | _REJECTIONS | _FOR_FILES)[cause]


def not_shown(cause: DeliveryFault, detail: str, *, public: bool) -> str:
    """The plain text that stands in for a card."""
    kept_in = "/log" if public else "/inbox"
    return f"⚠️ A card could not be shown ({detail}). {_REJECTIONS[cause]} Look for it in {kept_in}."


def _ways_to_the_files(event: TableUnreachable) -> Buttons:
    may_pass = event.lacking and event.cause not in _REFUSED_FOR_GOOD
    public = [shown for audience, shown in event.lacking if audience == TABLE]
    return [
        Button("Send it again", SendFilesAgain(event.ref), "primary") if may_pass else None,
        Button("Show it to me", ShowWholePublicCard(public[0])) if public else None,
    ]


@render.register
def _table_unreachable(event: TableUnreachable) -> Card:
    players = ", ".join(map(said, (event.player, *event.others)))
    reader = players or ("you" if event.private else "the table")
    if event.cause in _REMEDIES:
        text = f"{_REMEDIES[event.cause]} The waiting messages go out with the next public one."
    elif event.cause in _FOR_FILES:
        text = f"A card for {reader} went without its picture or file. {_FOR_FILES[event.cause]}"
        if event.private and not players and event.cause not in _REFUSED_FOR_GOOD:
            text += " **Page** tries it again."
    else:
        why, kept_in = _REJECTIONS[event.cause], "`/inbox`" if event.private else "`/log`"
        text = f"A card for {reader} could not be shown. {why} It is kept in {kept_in}."
    return card(
        f"⚠️ {text}",
        small(dotted("The game goes on, and nothing is lost", plain(event.detail))),
        _ways_to_the_files(event),
        colour=AMBER,
        push="A message could not be delivered",
    )


@render.register
def _late_receipt(event: LateReceipt) -> Card:
    return card(
        "Discord lost my reply, but your last action **went through**.", said(event.text, 1500)
    )
