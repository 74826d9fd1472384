"""Sending the forms that secret orders enclose."""

from collections import defaultdict
from collections.abc import Iterable

from rules.base.fingerprints import key_of
from rules.forms.form_state import hand_out
from rules.forms.sending import listed_forms
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.missions.document.enclosed_forms import forms_in
from rules.missions.play.open_mission import done_among, mark_done
from rules.reading.names import fold


def send_enclosed(turn: Turn, orders: Iterable[tuple[Character, str]]) -> None:
    """One collating card for each form. Rewording an order does not send its form again."""
    readers: defaultdict[str, dict[str, Character]] = defaultdict(dict)
    for character, text in orders:
        for title in map(fold, forms_in(text)):
            readers[title][key_of("form", character.id, title)] = character
    for title, form in listed_forms(turn).items():
        keyed = readers[fold(title)]
        sent = done_among(turn, keyed)
        if due := {key: character for key, character in keyed.items() if key not in sent}:
            hand_out(turn, form, list(due.values()))
            for key in due:
                mark_done(turn, key)
