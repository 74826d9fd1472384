"""Discord empties a form when it is sent. If it is then refused, what was typed is given back."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from bot import components, controls
from bot.base.recent import Recent
from bot.errands import ReopenForm, TypedText
from bot.pipeline import fresh_token
from rules.base.replies import Field, Form, PickField, Refusal, TextField

_KEPT = 256


class RefusedForms:
    """Forms are kept only in memory, so the text is shown too."""

    def __init__(self) -> None:
        self._opened: Recent[tuple[int, str, str], Form] = Recent(_KEPT)
        self._refused: Recent[tuple[int, str], Form] = Recent(_KEPT)

    def note_opened(self, user: int, game: str, form: Form) -> None:
        self._opened.put((user, game, controls.encode_action(form.submit)), form)

    def give_back(self, user: int, data: Mapping[str, Any]) -> TypedText | None:
        """`data` is Discord's, of any interaction."""
        typed = components.typed_in(data.get("components", ()))
        if not typed:
            return None
        form = None
        with suppress(Refusal):  # Its id may be another version's.
            control = controls.parse(data["custom_id"])
            form = self._opened.get((user, control.game, control.action))
        if form is None:
            return TypedText(tuple(("", text) for text in typed.values()))
        filled, token = components.filled_in(data["components"]), fresh_token()
        fields = tuple(_as_sent(field, filled.get(field.name, "")) for field in form.fields)
        self._refused.put((user, token), replace(form, fields=fields))
        labels = {field.name: field.label for field in fields}
        texts = tuple((labels.get(name, ""), text) for name, text in typed.items())
        return TypedText(texts, ReopenForm(token))

    def reopen(self, user: int, token: str) -> Form:
        if form := self._refused.get((user, token)):
            return form
        raise Refusal("That form has waited too long. Open it afresh, and copy your text into it.")


def _as_sent(field: Field, sent: str) -> Field:
    if isinstance(field, TextField):
        return replace(field, value=sent)
    return replace(field, chosen=tuple(sent.split(","))) if isinstance(field, PickField) else field
