"""What a shelf keeps when room runs out, a GM leaves, or somebody deletes their data."""

from msgspec.structs import replace

from rules.base.fingerprints import key_of
from rules.base.values import Words
from rules.kernel.shelf import (
    ALL_PICTURES_BYTES,
    MOST_SHOWN,
    MissionRun,
    PendingMission,
    Shelf,
    ShownPicture,
    StoredPicture,
    with_room,
)

FIFTH = ALL_PICTURES_BYTES // 5


def mission(ref, pictures=""):
    """Each letter is a picture, and five of them fill a shelf."""
    held = {each: StoredPicture(each, "png", FIFTH) for each in pictures}
    return MissionRun(ref, ref, f"text of {ref}", pictures=held)


def shown(pictures, size=FIFTH):
    return tuple(ShownPicture(StoredPicture(each, "png", size), "gm") for each in pictures)


def test_for_room_the_oldest_shown_go_first_then_the_replaced_missions_and_never_the_present():
    def kept(current, replaced, pictures):
        before = Shelf(mission("now", current), mission("old", replaced), shown(pictures))
        shelf, gone = with_room(before)
        return "".join(sorted(shelf.pictures)), gone

    assert kept("ab", "m", "xy") == ("abmxy", 0)
    assert kept("ab", "m", "wxyz") == ("abmyz", 2)
    assert kept("abc", "m", "xyz") == ("abcmz", 2)
    assert kept("abcd", "m", "yz") == ("abcdz", 2)
    assert kept("abcde", "m", "z") == ("abcde", 2)


def test_only_the_newest_of_many_small_pictures_are_kept():
    many = shown(map(str, range(MOST_SHOWN + 1)), size=1)
    assert with_room(Shelf(shown=many)) == (Shelf(shown=many[1:]), 1)


def test_a_gm_who_leaves_has_a_claim_on_their_own_missions_and_words_alone():
    shelf = Shelf(mission("other"), dropped=mission("theirs"))
    words = [Words("Own", "gm"), Words("Read", "theirs"), Words("Secret", "other")]
    left = shelf.left_by("gm", {"theirs"}, words)
    assert (left.current, left.dropped.as_left_by) == (
        shelf.current,
        {"gm": (shelf.dropped.version,)},
    )
    assert set(left.known_to["gm"]) == {key_of("Own"), key_of("Read")}
    assert left.without_former_gms() == shelf


def test_an_unconfirmed_upload_goes_in_time_or_with_its_senders_data():
    waiting = PendingMission(mission("next", "a"), "gm", until=9)
    shelf = Shelf(unconfirmed=waiting, dropped=mission("old"))
    assert shelf.files == {"text of next": 9, "a": 9, "text of old": None}
    assert shelf.without_authors(frozenset(["ann"])) == shelf
    assert shelf.without_authors(frozenset(["gm"])) == replace(shelf, unconfirmed=None)
