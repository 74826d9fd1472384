"""The story so far."""

from bot.cards.card import COMPUTER, IN_PLACE, NEW_MESSAGE, Button, Card, card, fullest, render
from bot.cards.characters.clones import death_line
from bot.cards.debriefing.verdict_lines import measures_line
from bot.cards.text import crowd, dotted, plain, quote, said, small, unmentioning
from rules.base.text import clip
from rules.kernel.beats import Beat
from rules.missions.document.model import PAGE_TEXT
from rules.notes.speech import THE_COMPUTER
from rules.scenes.story import AddToStory, ShowStory, StoryLine, StorySoFar

_MOST_NAMED = 12


def _heading(beat: Beat) -> str:
    who, title = crowd(beat.who, _MOST_NAMED), said(beat.title)
    if beat.sentence:
        return f"⚖️ {who}: {measures_line(beat.sentence, beat.detail, beat.clearance or '')}"
    if beat.kind == "death":
        return death_line(beat.who, beat.detail, _MOST_NAMED)
    return {
        "scene": f"📍 **Scene {beat.number}: {title}**",
        "cut": dotted(f"📍 **Meanwhile: {title}**", crowd(beat.who, _MOST_NAMED, bold=False)),
        "renamed": f"📍 The scene is now **{title}**.",
        "speech": f"{who or f'**{title or THE_COMPUTER}**'}:",
        "closed": f"**Mission {beat.number} is closed.**",
    }.get(beat.kind, "")


def _told(beat: Beat, most: int) -> str:
    text = plain(clip(beat.text.text, most)) if beat.text else ""
    if beat.kind == "line":
        return f"📖 {text}"
    markdown = unmentioning(clip(beat.markdown.text, most)) if beat.markdown else ""
    lines = [
        _heading(beat),
        *(f"> {line}" for line in "\n".join(filter(None, [text, markdown])).splitlines()),
        quote(beat.sentence.remarks) if beat.sentence else "",
        "🖼️ A picture was shown. `/log` has it." if beat.picture else "",
    ]
    return "\n".join(filter(None, lines))


def _story_card(story: StorySoFar, most: int) -> Card:
    origin = IN_PLACE if story.asked_for else NEW_MESSAGE
    is_cut = most < PAGE_TEXT
    return card(
        "### The story so far",
        small("It begins earlier." if story.earlier else ""),
        "\n\n".join(_told(beat, most) for beat in story.beats),
        "" if story.beats or story.earlier or story.later else "Nothing has happened. Officially.",
        small("There is more." if story.later else ""),
        small("Shortened to fit." if is_cut else ""),
        [
            Button("Earlier", ShowStory(story.earlier, back=True), origin=origin)
            if story.earlier
            else None,
            Button("Later", ShowStory(story.later), "primary", origin) if story.later else None,
            Button("Latest", ShowStory(back=True), origin=origin) if story.later else None,
            Button("Read it all", ShowStory()) if is_cut else None,
            Button("Add a line", AddToStory()) if story.for_gm else None,
        ],
        colour=COMPUTER,
        notify=False,
    )


@render.register
def _story(story: StorySoFar) -> Card:
    return fullest(_story_card(story, most) for most in (PAGE_TEXT, 1200, 300, 40))


@render.register
def _line(event: StoryLine) -> Card:
    return card(f"📖 {plain(event.text.text)}", colour=COMPUTER, notify=False)
