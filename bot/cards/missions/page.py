"""The page card, from which the GM runs a mission."""

from typing import NamedTuple

from bot.cards.card import (
    COMPUTER,
    GREY,
    Button,
    Buttons,
    Card,
    Divider,
    Image,
    Menu,
    card,
    fits,
    render,
)
from bot.cards.missions import doubts, generated_parts, page_pencil
from bot.cards.missions.page_controls import (
    FOOT,
    STAGING,
    block_names,
    controls,
    look_first,
    number_of,
    steps,
)
from bot.cards.text import commas, crowd, dotted, labelled, plain, said, small
from rules.base.text import clip
from rules.characters.sheets import ShowCharacter
from rules.missions.play.page_card import PageBlock, PageCard, PageNews
from rules.reading.audiences.lines import SENT

_GM_ONLY = "🔒 **Only you**"
_CHARACTERS, _COMPONENTS = 3850, 36
"""These leave room for a DM's postmark, or for the inbox's heading and buttons."""
_MOST_BYTES_SHOWN = 2**20
"""A picture is uploaded at each visit to its page, so large ones wait behind a button."""


def quoted_lines(markdown: str) -> str:
    """Quote each line. `>>>` would also quote whatever text follows."""
    return "\n".join(f"> {line}" for line in markdown.split("\n"))


def _heading(page: PageCard) -> list[str]:
    trail = " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} ".join(
        said(title, 40) for title in (page.title, *page.under)
    )
    place = f"page {page.here.number} of {page.pages}"
    return [
        small(dotted(trail, "**This mission is over**" if page.over else place)),
        f"## {said(page.here.title)}",
    ]


def _leftovers(page: PageCard) -> str:
    living = [who for who in page.leftovers if who not in page.dead]
    most = 3 if living and page.dead else 6
    lists = {"Still here from before": living, "Dead": page.dead}
    return small(
        dotted(*(f"{how}: {crowd(who, most, bold=False)}" for how, who in lists.items() if who))
    )


def _staging(page: PageCard) -> list[str]:
    scene = page.scene
    if scene is None or not (scene.prepared or scene.begun):
        return []
    if scene.left and not scene.prepared:
        return [small("✓ played as a scene")]
    told = "the heading, " if scene.location_is_heading else ""
    rest = ", without the part in doubt" if scene.location_in_doubt else ""
    is_told = not scene.asks or (scene.begun and not scene.left)
    as_written = "no longer in force" if scene.left else ""
    changes = clip(", ".join(each.text for each in scene.changes), 150)
    return [
        small(dotted(_GM_ONLY, "✓ scene begun" if scene.begun else "", as_written)),
        dotted(
            "" if scene.tension is None else f"**Tension {scene.tension}**",
            labelled("Cast", commas(member.text for member in scene.cast[:8]))
            + (f" and {len(scene.cast) - 8} more" if len(scene.cast) > 8 else ""),
        ),
        small(f"The table is told {told}“{said(scene.location)}”{rest}." if is_told else ""),
        "" if page.over else _leftovers(page),
        f"❗ The page now says {plain(changes)}." if changes and not page.over else "",
    ]


def _form_state(page: PageCard) -> str:
    in_doubt = any(block.kind == "doubt" for block in page.blocks)
    left_out = "text in doubt was left out" if in_doubt else ""
    # The blank line ends the list of questions.
    return "\n" + small(dotted("✓ form sent", left_out)) if page.form_sent else ""


def _state(page: PageCard, block: PageBlock) -> str:
    scene = page.scene
    if block.done:
        return "✓ shown" if block.kind == "handout" else "✓ read out"
    if block.is_new_picture:
        return "new picture, not sent (the last was private)"
    private = "✓ sent in private" if block.sent_privately else ""
    if block.kind == "handout":
        return private if block.picture else "**picture missing**"
    opens = scene and scene.prepared and not scene.begun and scene.opening == block.key
    return dotted(private, "on Begin scene" if opens and not page.over else "")


def _reveals(page: PageCard, block: PageBlock, *, bare: bool) -> str:
    who = () if page.over else block.reveals
    return f"reveals {crowd(who, 1 if bare else 3, bold=False)}" if who else ""


def _hidden(page: PageCard, *, bare: bool) -> str:
    who = () if page.over else page.hidden
    return small(f"🔒 Hidden: {crowd(who, 1 if bare else 6, bold=False)}" if who else "")


def _block(page: PageCard, block: PageBlock, name: str, *, bare: bool) -> list[str]:
    if block.kind == "notes":
        mixed = f", but for what follows {SENT}" if f"{SENT} " in block.text.text else ""
        return [small(_GM_ONLY + mixed), block.text.text]
    if block.kind == "doubt":
        caption = doubts.caption(block, number_of(page, block), bare=bare)
        return [caption, block.text.text, "" if bare or page.over else doubts.outcome(block)]
    if block.kind == "handout":
        caption = said(block.text, 20 if bare else 100)
        return [small(dotted(f"🖼️ **{name}**", _state(page, block), caption))]
    text = f">>> {block.text.text}" if bare else quoted_lines(block.text.text)
    label = f"{'🤫' if block.whisper else '📣'} **{name}**"
    return [small(dotted(label, _state(page, block), _reveals(page, block, bare=bare))), text]


def _remarks(page: PageCard, *, bare: bool) -> list[str]:
    lines = []
    if (scene := page.scene) and not (scene.prepared or scene.begun or scene.asks):
        unread = any(block.key == scene.opening and not block.done for block in page.blocks)
        text = ", and read out the first text" if scene.opening and unread else ""
        lines.append(small(f"Begin scene would tell the table “{said(scene.location)}”{text}."))
    return [*lines, *doubts.waiting_lines(page.held_orders, 0 if bare else 2)]


def _news(page: PageCard, *, bare: bool) -> list[str]:
    def line(news: PageNews) -> str:
        who = crowd(news.who, 1 if bare else 4, bold=False)
        text = said(news.text, 80 if bare else 300).replace("{who}", who, 1)
        return f"❗ {text}" if news.is_warning else small(f"✓ {text}")

    most = 1 if bare else 4
    rest = len(page.news[most:])
    return [*map(line, page.news[:most]), small(f"And {rest} more." if rest else "")]


def _sheets(page: PageCard) -> Buttons:
    changed = [who for news in page.news if news.with_sheets for who in news.who]
    return [Button(f"Sheet: {who.name}", ShowCharacter(who.id)) for who in changed[:3]]


class _Layout(NamedTuple):
    dividers: bool = False
    buttons_in_text: bool = False
    """Each step stands under what it would post, and not at the foot."""
    pictures: bool = False
    bare: bool = False
    doubts: int = 1
    """How many get their buttons. The others do in turn."""
    cramped: bool = False
    """Jottings and clocks have no lines, and share one menu."""


_ROOMIEST_FIRST = (
    _Layout(dividers=True, buttons_in_text=True, pictures=True, doubts=4),
    _Layout(buttons_in_text=True, pictures=True, doubts=4),
    _Layout(dividers=True, buttons_in_text=True, pictures=True),
    _Layout(buttons_in_text=True, pictures=True),
    _Layout(pictures=True),
    _Layout(),
    _Layout(bare=True),
    _Layout(bare=True, cramped=True),
)


def _version(page: PageCard, layout: _Layout) -> Card:
    waiting, names = {} if page.over else steps(page), block_names(page)
    room = _MOST_BYTES_SHOWN if layout.pictures and not page.over else 0
    pieces: list[str | Buttons | Menu | Divider | Image | None] = [*_heading(page), *_staging(page)]
    at_foot: list[Button | None] = []

    def offer(*buttons: Button | None) -> None:
        if layout.buttons_in_text:
            pieces.append(buttons)
        else:
            at_foot.extend(buttons)

    asked = [] if page.over else [b for b in page.blocks if b.doubt][: layout.doubts]
    offer(waiting.get(STAGING))
    for place, block in enumerate(page.blocks):
        if layout.dividers and (place or _staging(page)):
            pieces.append(Divider())
        pieces += _block(page, block, names.get(block.key, ""), bare=layout.bare)
        if any(block is each for each in asked):
            pieces += doubts.buttons(page, block, number_of(page, block))[: 1 if layout.bare else 2]
        too_large = block.picture and block.picture.size > room
        if block.picture and not too_large:
            room -= block.picture.size
            pieces.append(Image(block.picture))
        look = look_first(page, block) if too_large and not page.over else None
        offer(waiting.get(block.key), look)
    if page.over:
        return card(*pieces, colour=GREY, notify=False, alone=True)
    pieces += _remarks(page, bare=layout.bare)
    if not layout.bare:
        pieces += [
            *generated_parts.quarrellers(page, brief=not layout.dividers),
            generated_parts.repeats(page),
        ]
    pieces.append(_form_state(page))
    pieces.append(Divider() if layout.dividers else None)
    pieces += _news(page, bare=layout.bare)
    pieces.append(_sheets(page) if layout.buttons_in_text else None)
    if not layout.cramped:
        pieces += page_pencil.lines(page, 0 if layout.bare else 200 if layout.pictures else 60)
        pieces += page_pencil.controls(page)
    pieces.append(_hidden(page, bare=layout.bare))
    left_over = [*at_foot, waiting.get(FOOT)]
    pieces += controls(page, left_over, bare=layout.bare, cramped=layout.cramped)
    return card(*pieces, colour=COMPUTER, notify=False, alone=True)


@render.register
def _page(page: PageCard) -> Card:
    for layout in _ROOMIEST_FIRST:
        version = _version(page, layout)
        if fits([version], _CHARACTERS, _COMPONENTS):
            break
    return version
