"""Finding and blanking what lies inside a stored value."""

from typing import ClassVar

from rules.base.values import Value, Who, Words
from rules.kernel.walking import blanked, everything_in, words_in

ANN, BOB = Who("ann", "Ann", sector="ZAP"), Who("bob", "Bob", sector="ZAP")
SAID, HIDDEN = Words("said", "seat1"), Words("hidden", "seat2")


class Holder(Value, frozen=True):
    gm_only_fields: ClassVar = ("secret",)

    held: object
    secret: object = None


NESTED = Holder(({"key": Holder((SAID, ANN), HIDDEN)}, 7), BOB)


def test_everything_is_found_at_any_depth_and_words_stay_whole():
    found = list(everything_in(NESTED))
    assert all(part in found for part in (NESTED, "key", SAID, HIDDEN, ANN, BOB, "Ann", 7))
    assert "said" not in found


def test_words_that_only_the_gm_gets_are_passed_over_at_any_depth():
    assert list(words_in(NESTED)) == [SAID]


def test_blanking_reaches_the_gms_fields_too_and_only_the_named():
    redacted = Who("ann", "Redacted", sector="XXX")
    expected = Holder(({"key": Holder((SAID, redacted), Words("[deleted]"))}, 7), BOB)
    assert blanked(NESTED, frozenset({"ann", "seat2"})) == expected
