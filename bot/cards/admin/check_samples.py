"""What `/game check` posts and asks. It is the same for every game and every person."""

from hashlib import sha256

from msgspec.structs import replace

from bot.cards.card import (
    COMPUTER,
    MESSAGE_CHARACTERS,
    MESSAGE_COMPONENTS,
    Button,
    Card,
    File,
    Image,
    Menu,
    card,
)
from bot.cards.text import small
from bot.errands import AnswerTestPush, PressSample, SubmitTestForm, SubmitTestUpload
from rules.base.replies import Form, TextField, UploadField
from rules.base.text import length
from rules.kernel.shelf import StoredPicture

NOTICE = "Only a test, which I will try to remove."
"""A crash leaves it there: there may be no game in whose outbox to queue its deletion."""
PUSH_TEXT = "The Computer is your friend"
FORM_TEXT = "“Café” №5 · 日本語 🙂\n*Two* lines, <b> & a \\ too."
_FILLER = "Stay alert. Trust no one. Keep your laser handy. "
_BUTTONS_IN_A_ROW = 5


def plain_card(title: str) -> Card:
    return card(f"**{title}**", small(NOTICE), [Button("Test", PressSample())], colour=COMPUTER)


def mention(user: int) -> str:
    return f"<@{user}> {NOTICE}"


def mention_card(user: int) -> Card:
    return card(mention(user), colour=COMPUTER)


def with_picture(shown: Card, png: bytes) -> Card:
    picture = Image(StoredPicture(sha256(png).hexdigest(), "png", len(png)), png)
    return replace(shown, parts=(*shown.parts, picture))


def file_card() -> Card:
    return replace(plain_card("A file"), files=(File("test.txt", NOTICE.encode()),))


def largest_card() -> Card:
    """At both of Discord's limits."""
    heading = f"**The largest card**\n{small(NOTICE)}\n-# "
    filler = _FILLER * (MESSAGE_CHARACTERS // len(_FILLER))
    text = f"{heading}{filler[: MESSAGE_CHARACTERS - length(heading) - 1]}."
    # The box, the text, and the menu with its row are four components. Each row is one more.
    rows = (MESSAGE_COMPONENTS - 4) // (_BUTTONS_IN_A_ROW + 1)
    buttons = [Button("Test", PressSample())] * rows * _BUTTONS_IN_A_ROW
    return card(text, Menu("Test", buttons[:1]), buttons, colour=COMPUTER)


def push_question(token: str) -> Card:
    return card(
        "### Did your locked phone show these words?",
        f"> {PUSH_TEXT}",
        [
            Button("Yes", AnswerTestPush(token, seen=True), "good"),
            Button("No", AnswerTestPush(token, seen=False), "bad"),
        ],
        small(NOTICE),
        colour=COMPUTER,
    )


def text_form(token: str) -> Form:
    hint = "Leave it as it is, to see whether it comes back whole."
    field = TextField("text", "Submit this text unchanged", 200, value=FORM_TEXT, hint=hint)
    return Form("Test of a form", SubmitTestForm(token), (field,))


def upload_form(token: str) -> Form:
    field = UploadField(
        "file", "Any picture or file", "I download it, measure it and keep nothing."
    )
    return Form("Test of an upload", SubmitTestUpload(token), (field,))
