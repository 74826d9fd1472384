"""Cards and forms as Discord's Components V2."""

from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from itertools import count
from typing import Any

import discord

from bot import controls
from bot.cards.card import MESSAGE_CHARACTERS, Button, Card, Divider, Image, Menu, Part
from rules.base import limits
from rules.base.replies import Field, Form, Option, PickField, TextField, UploadField
from rules.base.text import clip, length

NO_PINGS = discord.AllowedMentions.none()
Json = dict[str, Any]
_ROW, _BUTTON, _SELECT, _INPUT = 1, 2, 3, 4
_TEXT, _GALLERY, _FILE, _SEPARATOR, _CONTAINER, _LABEL, _UPLOAD = 10, 12, 13, 14, 17, 18, 19
_STYLES = {"primary": 1, "plain": 2, "good": 3, "bad": 4}
_ALT_TEXT = "A picture from the game"
"""The same for all: a handout's name or caption may give something away."""


def message(cards: Sequence[Card], game: str) -> list[Json]:
    places = count()
    components: list[Json] = []
    for card in cards:
        parts = [_part(part, game, places) for part in card.parts]
        parts += [{"type": _FILE, "file": {"url": f"attachment://{f.name}"}} for f in card.files]
        if card.colour is None:
            components += parts
        else:
            components.append(
                {"type": _CONTAINER, "accent_color": card.colour, "components": parts}
            )
    _shorten(components)
    return components


def _part(part: Part, game: str, places: Iterator[int]) -> Json:
    if isinstance(part, str):
        return {"type": _TEXT, "content": part}
    if isinstance(part, Divider):
        return {"type": _SEPARATOR}
    if isinstance(part, Image):
        media = {"url": f"attachment://{part.filename}"}
        return {"type": _GALLERY, "items": [{"media": media, "description": _ALT_TEXT}]}
    if isinstance(part, Menu):
        select = {
            "type": _SELECT,
            "custom_id": controls.custom_id(game, next(places), part.choices[0].origin, ""),
            "placeholder": _counted(part.placeholder, len(part.choices), 100),
            "options": [
                {"label": _label(choice.label, 100), "value": controls.encode_action(choice.action)}
                for choice in part.choices[: limits.OPTIONS]
            ],
        }
        return {"type": _ROW, "components": [select]}
    return {"type": _ROW, "components": [_button(button, game, places) for button in part]}


def _button(button: Button, game: str, places: Iterator[int]) -> Json:
    action = controls.encode_action(button.action)
    return {
        "type": _BUTTON,
        "style": _STYLES[button.style],
        "label": _label(button.label, 80),
        "custom_id": controls.custom_id(button.game or game, next(places), button.origin, action),
    }


def _label(text: str, most: int) -> str:
    """Never blank, and short enough even where an emoji counts as two."""
    label = clip(text if text.strip() else "…", most)
    while length(label) > most:
        label = clip(label, len(label) - 1)
    return label


def _shorten(components: list[Json]) -> None:
    """Cut the longest texts of a card that is still too long, or Discord would reject it."""
    texts = [
        part
        for component in components
        for part in component.get("components", [component])
        if part["type"] == _TEXT
    ]
    while (excess := sum(length(text["content"]) for text in texts) - MESSAGE_CHARACTERS) > 0:
        longest = max(texts, key=lambda text: len(text["content"]))
        size = len(longest["content"])
        longest["content"] = clip(longest["content"], max(size // 2, size - excess))


def form(asked: Form, game: str, origin: str, opening: str = "#00000000") -> Json:
    action = controls.encode_action(asked.submit) + opening
    return {
        "custom_id": controls.custom_id(game, 0, origin, action),
        "title": _label(asked.title, 45),
        "components": [_field(field) for field in asked.fields],
    }


def _field(field: Field) -> Json:
    control: Json = {"custom_id": field.name, "required": field.required}
    label, hint = _label(field.label, 45), field.hint
    if isinstance(field, TextField):
        control |= {
            "type": _INPUT,
            "style": 2 if field.limit > 100 or "\n" in field.value else 1,
            "max_length": field.limit,
        }
        if field.value:
            control["value"] = field.value[: field.limit]
    elif isinstance(field, UploadField):
        control |= {"type": _UPLOAD, "min_values": int(field.required), "max_values": 1}
    else:
        offered, label = _offered(field), _counted(field.label, len(field.options), 45)
        if field.rest and len(offered) < len(field.options):
            hint = f"{hint} {field.rest} reaches the rest.".strip()
        control |= {
            "type": _SELECT,
            "min_values": int(field.required),
            "max_values": len(offered) if field.many else 1,
            "options": [
                {
                    "label": _label(o.label, 100),
                    "value": o.value,
                    "default": o.value in field.chosen,
                }
                for o in offered
            ],
        }
    description = {"description": _label(hint, 100)} if hint else {}
    return {"type": _LABEL, "label": label, **description, "component": control}


def _offered(field: PickField) -> list[Option]:
    """As many as Discord shows, in their order. One that is chosen already is never left out."""
    kept = set(sorted(field.options, key=lambda o: o.value not in field.chosen)[: limits.OPTIONS])
    return [option for option in field.options if option in kept][: limits.OPTIONS]


def _counted(label: str, options: int, most: int) -> str:
    """A list that is cut short says so."""
    count = f" ({limits.OPTIONS} of {options})" if options > limits.OPTIONS else ""
    return _label(label, most - len(count)) + count


def _controls(submitted: Sequence[Any]) -> list[Json]:
    return [label["component"] for label in submitted if "component" in label]


def filled_in(submitted: Sequence[Any]) -> dict[str, str]:
    typed = (c for c in _controls(submitted) if c.get("type") != _UPLOAD)
    return {c["custom_id"]: c.get("value") or ",".join(c.get("values") or ()) for c in typed}


def typed_in(submitted: Sequence[Any]) -> dict[str, str]:
    """The fields with any text in them."""
    texts = {c["custom_id"]: c.get("value") or "" for c in _controls(submitted)}
    return {name: text for name, text in texts.items() if text.strip()}


def uploaded(submitted: Sequence[Any]) -> dict[str, str]:
    """The id of the attachment in each field that has one."""
    uploads = (c for c in _controls(submitted) if c.get("type") == _UPLOAD)
    return {c["custom_id"]: c["values"][0] for c in uploads if c.get("values")}


def attached(cards: Sequence[Card]) -> dict[str, bytes]:
    contents = {}
    for card in cards:
        for part in card.parts:
            if isinstance(part, Image):
                contents[part.filename] = part.content
        for file in card.files:
            contents[file.name] = file.content
    return contents


def upload_size(cards: Sequence[Card]) -> int:
    return sum(map(len, attached(cards).values()))


def files(
    cards: Sequence[Card], reader: Callable[[bytes], BytesIO] = BytesIO
) -> list[discord.File]:
    return [discord.File(reader(content), name) for name, content in attached(cards).items()]


class Layout(discord.ui.LayoutView):
    """Ready-made components. discord.py keeps nothing: presses are routed by their ids."""

    def __init__(self, cards: Sequence[Card], game: str) -> None:
        super().__init__(timeout=None)
        self._ready = message(cards, game)
        self.stop()

    def to_components(self) -> list[Json]:
        return self._ready

    def has_components_v2(self) -> bool:
        return True


class Rows(discord.ui.View):
    """Ready-made buttons alone, which may stand under a message of plain text."""

    def __init__(self, cards: Sequence[Card], game: str) -> None:
        super().__init__(timeout=None)
        self._ready = message(cards, game)
        self.stop()

    def to_components(self) -> list[Json]:
        return self._ready


class Modal(discord.ui.Modal):
    """A ready-made form. discord.py keeps nothing, so it can be submitted after a restart."""

    def __init__(self, asked: Form, game: str, origin: str, *, from_menu: bool = False) -> None:
        self._ready = form(asked, game, origin, controls.opening(from_menu=from_menu))
        super().__init__(title=self._ready["title"], timeout=None)
        self.stop()

    def to_dict(self) -> Json:
        return self._ready
