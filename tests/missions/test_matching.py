"""What becomes of each part of a mission when its text changes, without a game."""

from random import Random

import pytest

from rules.characters.identities import name_key, roster
from rules.kernel.shelf import Deal, MissionRun
from rules.missions.document.reader import read_mission
from rules.missions.matching import likeness
from rules.missions.matching.likeness import Pairing, plain
from rules.missions.matching.pages import is_correction, matched_pages
from rules.missions.matching.texts import KeyedText, matched_texts
from rules.missions.play import keys
from rules.missions.play.corrections.carrying import Version, carried, fates
from rules.reading.pack_file.reader import default_pack

A = "Report to the depot at once, and bring your own mop."
B = "A siren is being tested somewhere below, with great thoroughness."
C = "The officer has lost the paperwork, and hopes nobody will ask."
D = "Vat nine bubbles. Something in it is humming the anthem."
RUN = MissionRun("a", "Notes", "0" * 64)


def read(*lines):
    return read_mission("\n\n".join(lines), default_pack())


def prose(seed, words=60):
    random = Random(seed)
    return " ".join("".join(random.choices("aeioubdklmnprst", k=6)) for _ in range(words)) + "."


def pages(old, new, **options):
    return matched_pages(read(*old), read(*new), **options).pages


@pytest.mark.parametrize(
    ("old", "new", "pairs"),
    [
        ("abc", "cab", {0: 1, 1: 2, 2: 0}),
        ("aab", "aaab", {0: 0, 1: 1, 2: 3}),
        ("xaab", "yaaab", {1: 2, 2: 3, 3: 4}),
        ("baax", "baaay", {0: 0, 1: 1, 2: 2}),
        ("xaa", "yaaa", {1: 2, 2: 3}),
        ("xaay", "zaaw", {1: 1, 2: 2}),
        ("xaay", "zaaaw", {}),
        ("xay", "zaaw", {}),
    ],
)
def test_repeats_are_paired_by_their_neighbours_or_not_at_all(old, new, pairs):
    pairing = Pairing(old, new)
    pairing.identical(str)
    assert pairing.pairs == pairs


@pytest.mark.parametrize(
    ("old", "new", "pairs"),
    [
        ([A, B], [B + "!x", C, A + " Now"], {0: 2, 1: 0}),
        ([A], [C, A + " x", A + " y", D], {}),
        ([C, A + " x", A + " y", D], [A], {}),
        ([B, A, C], [A + " x", B, A + " y", C], {0: 1, 1: 2, 2: 3}),
        ([A], [*map(prose, range(9)), A + " x", *map(prose, range(9, 18))], {0: 9}),
        (["abcdefghij", B], [*map(prose, range(9)), "abcdefghix", C, B], {0: 9, 1: 11}),
        ([A], ["The mop is late."], {}),
    ],
)
def test_texts_are_paired_by_likeness_then_place_and_never_if_unsure(old, new, pairs):
    old, new = ([KeyedText(n, "text", 0, plain(t)) for n, t in enumerate(e)] for e in (old, new))
    assert {a.key: b.key for a, b in matched_texts(old, new).pairs.items()} == pairs


def test_the_work_grows_with_the_length_and_not_its_square():
    old = [f"the same {prose(n, 5)}" for n in range(600)]
    new, calls = [f"{text} more" for text in reversed(old)], []
    pairing = Pairing(old, new)
    pairing.alike(lambda a, b: calls.append(a) or likeness.likeness(a, b), str)
    assert pairing.pairs == {n: 599 - n for n in range(600)}
    assert len(calls) < 10 * len(old)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (["## Scene 1", A, "## Scene 2", B], ["## Scene 1", B, "## Scene 2", A], {0: 1, 1: 0}),
        (["## Scene 1", A, "## Scene 2", B], ["## Scene 1", C, "## Scene 2", A + " Go."], {0: 1}),
        (["## Scene 1", A, "## Scene 2", B], ["## Scene 1", A, "## Scene 2", C], {0: 0, 1: 1}),
        (["## Yard", A, "## Vats", B], ["## Vats", C, "## Yard", A], {0: 1, 1: 0}),
        (["## 1. Yard", A, "## 2. Vats", B], ["## 1. Vats", C, "## 2. Yard", A], {0: 1, 1: 0}),
        (["## Yard", A, "## Vats", B], ["## Yard", A, "## Roof", C], {0: 0}),
        (["## Yard", A, "## Vats", B], ["## Yard", C, "## Lot", A, "## Vats", B], {0: 1, 1: 2}),
        # Repeated headings.
        (["## Cell", A, "## Cell", B], ["## Cell", C, "## Cell", A, "## Cell", B], {0: 1, 1: 2}),
        (["## Fight", A, "## Fight", B], ["## Fight", B, "## Fight", C], {1: 0}),
        (["## Fight", A, "## Fight", B], ["## Fight", C, "## Fight", B], {0: 0, 1: 1}),
        (["## Cell", A, "## Yard", B], ["## Yard", B, "## Cell", C, "## Cell", D], {1: 0}),
        (
            ["## Cell", A, "## Cell", C, "## Lot", B],
            ["## Lot", B, "## Cell", A + " Go.", "## Cell", D],
            {0: 1, 1: 2, 2: 0},
        ),
        (["## Yard", B, "## Cell", A], ["## Cell", C, "## Yard", B, "## Cell", D], {0: 1, 1: 2}),
        (["## Cell", A, "## Yard", B], ["## Lot", prose(1), "## Yard", B], {1: 1}),
        (["## Yard", A], ["## Scene: Roof", "## Vats", C], {}),
        (["## Scene: Yard"], ["## Scene: Roof"], {}),
        (["## Scene 1", "## Vats", A], ["## Vats", A, "## Scene 2"], {1: 0}),
        (["## Yard", A], ["## Vats", prose(1), A, prose(2)], {0: 0}),
        (
            ["## Cell", A, "## Cell", B, "## Yard", C],
            ["## Lot", A, "## Yard", C, "## Cell", D],
            {0: 0, 2: 1},
        ),
        (
            ["## Lot", A, "## Yard", C, "## Cell", D],
            ["## Cell", A, "## Cell", B, "## Yard", C],
            {0: 0, 1: 2},
        ),
        (
            ["## Yard", A, "## Vats", B, "## Lot", prose(1)],
            ["## Yard", A, prose(1), "## Vats", B, prose(1, 4)],
            {0: 0, 1: 1, 2: 0},
        ),
        # A split, a merge, and a page of which only a little was kept.
        (["## Scene: Yard", A, B, C], ["## Scene: Yard", A, "## Tactics", B, C], {0: 0}),
        (["## Scene: Yard", A, B], ["## Scene: Yard", "### Arrival", A, B], {0: 0}),
        (["## Yard", A, "## Vats", B, C], ["## Yard", A, B, C, "## Roof", D], {0: 0, 1: 0}),
        (["## Yard", A, D, "## Vats", B, C], ["## Yard", A, D, B, "## Roof", prose(1)], {0: 0}),
        (["## Scene: Yard", "## Scene: Vats"], ["## Scene: Roof", "## Scene: Yards"], {0: 1}),
    ],
)
def test_a_page_follows_its_text_before_its_title(old, new, expected):
    assert pages(old, new) == expected


def test_the_pages_of_a_long_heading_follow_their_text_but_a_scene_stays_on_its_first():
    one, two, three, more = (prose(n, 250) for n in range(4))
    assert pages(["## Yard", one, two], ["## Yard", more, one, two + " Go."]) == {0: 1, 1: 2}
    assert pages(["## Scene: Yard", one, two], ["## Scene: Yard", more, one, two]) == {0: 0, 1: 2}
    assert pages(["## Yard", one, two, three], ["## Yard", one, more, three]) == {0: 0, 1: 1, 2: 2}
    assert pages(["## Yard", one, two, three], ["## Yard", one, two]) == {0: 0, 1: 1, 2: 1}
    assert pages(["## Yard", one, two], ["## Yard", one, "## Vats", two]) == {0: 0, 1: 1}


@pytest.mark.parametrize(("gone", "place"), [(0, 0), (1, 1), (3, 2)])
def test_the_place_on_a_page_that_is_gone_is_the_next(gone, place):
    old = [f"## Yard\n{A}", f"## Vats\n{B}", f"## Roof\n{C}", f"## Lot\n{D}"]
    assert matched_pages(read(*old), read(*old[:gone], *old[gone + 1 :])).nearest(gone) == place


def test_what_is_redrawn_is_new_however_like_the_old_it_reads():
    old, new = ["## Yard", A, "## Vats", B], ["## Yard", A, "## Roof", B + " Run."]
    assert (pages(old, new), pages(old, new, guess=False)) == ({0: 0, 1: 1}, {0: 0})
    assert ticks([f"> {A}"], [f"> {A} Run."], A, guess=False) == [""]
    assert pages(old, ["## Yard", A, "## Roof", B], guess=False) == {0: 0, 1: 1}
    assert ticks([A, B], [B, "## Vats", A], A, guess=False) == ["", "read"]


@pytest.mark.parametrize(
    ("new", "corrects"),
    [
        (["# v2", "## One", A, "## Two", B, "## Three", C, D], True),
        (["# v2", "## One", A, B, C, *map(prose, range(4))], True),
        (["# v2", "## Yard", D, "## Vats", prose(1), "## Roof", prose(2)], True),
        (["# v2", *(f"## {n}\n{t.replace('e ', 'a ')}" for n, t in enumerate((A, B, C)))], True),
        (["# v2", *(f"## {n}\n{t.replace(' ', 's ')}" for n, t in enumerate((A, B, C)))], True),
        (
            ["# v2", "## One", A.replace(" ", "s "), "## Two", B.replace(" ", "s "), "## Lot", D],
            False,
        ),
        (["# Notes", "## Yard", D, "## Lot", prose(1)], True),
        (["# Notes", "## Court", A, "## Lot", prose(1)], True),
        (["# Notes", "## Court", D, "## Lot", prose(1)], False),
        (["# Sequel", "## Yard", A, "## Lot", prose(1), "## Roof", D], False),
    ],
)
def test_a_correction_is_known_by_its_text_its_headings_or_its_title(new, corrects):
    old = read("# Notes", "## Yard", A, "## Vats", B, "## Roof", C)
    assert is_correction(old, read(*new)) == corrects


def paragraphs(document):
    for key, page in zip(keys.page_keys(document), document.pages, strict=True):
        yield from keys.paragraphs_of(page, key).items()


def ticks(old, new, posted="", private="", *, guess=True):
    """Of each new paragraph, after those with these words were read out or sent."""
    old, new = read("## Yard", *old), read("## Yard", *new)
    done = {key: 1 for key, each in paragraphs(old) if each.words in posted}
    done |= {keys.private_key(key): 2 for key, each in paragraphs(old) if each.words in private}
    run, _ = carried(Version(MissionRun("a", "", "", done=done), old), Version(RUN, new), (), guess)
    return [
        "read" * (key in run.done) + "private" * (keys.private_key(key) in run.done)
        for key, _ in paragraphs(new)
    ]


def test_a_text_keeps_its_tick_when_it_is_moved_split_or_joined():
    assert ticks([A, B], [B, "## Vats", C, A.replace("mop", "map")], A) == ["", "", "read"]
    assert ticks([f"{A} {B}", C], [A, B, C], f"{A} {B}") == ["read", "read", ""]
    assert ticks([A, B, C, D], [f"{A} {B} {C}", D], f"{A} {B} {C}") == ["read", ""]
    assert ticks([A, B, C], [f"{A} {B} {C}"], A) == [""]
    assert ticks(
        ["Halt now.", "Go on.", "Sit down."],
        ["Halt now. Go on. Sit down."],
        "Halt now. Go on. Sit down.",
    ) == ["read"]


def test_a_copy_or_a_cousin_on_another_page_is_not_ticked():
    assert ticks([A], [A, "## Vats", A], A) == ["read", ""]
    assert ticks([A], [A + " Go.", "## Vats", A + " Run, citizens."], A) == ["read", ""]
    cousin = "Report to the canteen at noon, and bring your own spoon."
    assert ticks([A, B], [cousin, B], A) == ["read", ""]
    assert ticks([A, B], [B, "## Vats", cousin], A) == ["", ""]


def test_a_private_text_stays_so_when_it_is_shuffled_cut_down_or_copied():
    shuffled = "Bring your own mop, citizen, and at once report to the depot."
    assert ticks([A, B], [B, C, "## Vats", shuffled], private=A) == ["", "", "private"]
    assert ticks([A, "Your mop."], [A + " Go.", "Your mop."], private=A) == ["private", ""]
    cuts = ["Your mop.", "The depot.", "Report at once.", "Bring your mop.", "Report.", "Own mop."]
    assert ticks([A, B], [*cuts, B], private=A) == ["private"] * 6 + [""]
    assert ticks([A], [A, "Your own mop.", "## Vats", A], private=A) == ["private", "", "private"]


def reading_ticks(*versions, tick=str):
    """Of the last version's readings, after the first one's were ticked."""

    def readings(document):
        return list(keys.titled_pieces(document, {}))

    first, *later = (read("## Yard", *each) for each in versions)
    version = Version(
        MissionRun("a", "", "", done=dict.fromkeys(map(tick, readings(first)), 1)), first
    )
    for document in later:
        version = Version(carried(version, Version(RUN, document), (), guess=True)[0], document)
    return [tick(key) in version.run.done for key in readings(version.document)]


def test_a_reading_that_gains_a_paragraph_has_more_to_read():
    two = f"> {A}\n>\n> {C}"
    assert reading_ticks([two], [f"{two}\n>\n> Hurry up now."]) == [False]
    assert reading_ticks([two], [f"{two}\n>\n> Hurry up now."], tick=keys.private_key) == [True]
    assert reading_ticks([f"> {A} {C}"], [two]) == [True]
    assert reading_ticks([two], [f"> {A}", B, f"> {C}"]) == [True, True]


def test_a_private_text_is_still_private_after_being_in_doubt():
    versions = [f"> {A}"], [f"> **Psst:** {A}"], [f"> Psst. {A}"]
    assert reading_ticks(*versions[:2]) == []
    assert reading_ticks(*versions, tick=keys.private_key) == [True]


def person(name, society="Pro Tech", background=A, more="Violence 08\nGear: mop"):
    return f"### {name}\nSecret society: {society}\n{more}\n" + f"Background: {background}" * bool(
        background
    )


BEA, MAX = person("Bea"), person("Max", "Romantics", B)


@pytest.mark.parametrize(
    ("old", "new", "names"),
    [
        ([BEA, MAX], [MAX, person("Bee")], ["Bee", "Max"]),
        ([BEA], [person("Zelda", background=A + " Now.")], ["Zelda"]),
        ([BEA], [person("Zelda", "Mystics", more="")], ["Zelda"]),
        ([BEA], [person("Beatrice", "Mystics", A + " Now.")], ["Beatrice"]),
        ([BEA], [person("Bea", "Mystics", C, "")], ["Bea"]),
        ([BEA], [person("Bea-G-TWO-2", "Mystics", C, "")], ["Bea-G-TWO-2"]),
        (["### Bea"], ["### Bee"], ["Bee"]),
        # Another character, though much is from one template.
        ([BEA], [person("Ben", background=C)], [None]),
        ([BEA], [person("Zelda", background=C)], [None]),
        ([BEA, person("Max")], [person("Zelda", "Mystics"), person("Max")], [None, "Max"]),
        (["### Bea"], ["### Zelda"], [None]),
        (["### Bea\nViolence 08"], ["### Zelda\nViolence 08"], [None]),
        (
            ["### Bea\nSecret society: Pro Tech\nViolence 08\nGear: mop"],
            [person("Ben", "Mystics", "")],
            [None],
        ),
        (
            ["### Bea\nTic: Hums.\nViolence 08"],
            ["### Ben\nTic: Counts doors.\nViolence 08"],
            [None],
        ),
        ([f"### Bea\nViolence 08\nGM: {A}"], [f"### Ben\nViolence 08\nGM: {C}"], [None]),
        (["### Bea\nViolence 08"], ["### Ben\nHardware 12"], [None]),
        (["### Bea\nMutant power: Levitation"], ["### Ben\nMutant power: Charm"], [None]),
        (["### Bea\nService group: PLC"], ["### Ben\nService group: Armed Forces"], [None]),
        (
            [BEA, person("Max")],
            [person("Max", background=C), person("Zelda", "Mystics", more="")],
            [None, "Max"],
        ),
        ([BEA], [person("Zelda", "Mystics", more=""), person("Odile", "PURGE", more="")], [None]),
        # Nobody can tell which she is.
        ([BEA], [person("Bee"), person("Bia")], [None]),
        ([BEA], [person("Zelda"), person("Odile")], [None]),
        ([BEA], [person("Zelda"), person("Bee")], ["Bee"]),
        ([person("Bea", background="")], [person("Zelda", background="")], ["Zelda"]),
        (["### Bea", f"## Orders\nBee: {C}"], ["### Bee", f"## Orders\nBee: {C}"], ["Bee"]),
        ([BEA, MAX], [person("Bee"), MAX, person("Bia")], [None, "Max"]),
        # A name that has passed to somebody else, and a sheet that was copied.
        ([BEA, MAX], [person("Bee"), person("Bea", "Romantics", B)], ["Bee", "Bea"]),
        ([BEA, MAX], [person("Max"), person("Bea", "Romantics", B)], ["Max", "Bea"]),
        ([BEA], [person("Bee"), person("Bea", background=A + " Now.")], ["Bea"]),
        # Orders tell people apart, and stay with the name if only they, or only the sheets, swap.
        (["### Bea", f"## Orders\nBea: {C}"], ["### Zelda", f"## Orders\nZelda: {C}"], ["Zelda"]),
        (["### Bea", f"## Orders\nBea: {C}"], ["### Ben", f"## Orders\nBen: {D}"], [None]),
        (
            ["### Bea", "### Max", f"## Orders\nBea: {C}\nMax: {D}"],
            ["### Bea", "### Max", f"## Orders\nBea: {D}\nMax: {C}"],
            ["Bea", "Max"],
        ),
        (
            [BEA, MAX, f"## Orders\nBea: {C}\nMax: {D}"],
            [person("Max"), person("Bea", "Romantics", B), f"## Orders\nBea: {C}\nMax: {D}"],
            ["Bea", "Max"],
        ),
    ],
)
def test_who_each_character_has_become(old, new, names):
    old, new = (read("## Troubleshooters", *each) for each in (old, new))
    assert [fate.now and fate.now.name for fate in fates(Version(RUN, old), new)] == names


def test_namesakes_keep_their_own_parts_when_both_are_rewritten():
    old = read("## NPCs", f"### Bob-G-ONE-1\n{A}", f"### Bob-Y-TWO-3\n{B}")
    new = read("## NPCs", f"### Bob-Y-TWO-3\n{C}", f"### Bob-G-ONE-1\n{D}")
    assert all(fate.was.name == fate.now.name for fate in fates(Version(RUN, old), new))


def test_another_picture_is_not_the_one_that_was_shown():
    old, new = ([KeyedText("", "picture", 0, "0" * 63 + end, is_exact=True)] for end in "12")
    assert not matched_texts(old, new).pairs


def test_a_newcomer_with_a_name_that_was_given_up_has_another_key_and_no_orders_sent():
    old = read("## Troubleshooters", BEA)
    new = read("## Troubleshooters", person("Bea", "Romantics", B, ""), person("Bee"))
    before = MissionRun("a", "", "", named={name_key("Bea"): "seat"})
    run, _ = carried(Version(before, old), Version(RUN, new), (), guess=True)
    people = roster("characters", new.characters, run.identities)
    assert (len(people), people[name_key("Bea")].name) == (2, "Bee")
    assert run.named == {name_key("Bee"): "seat"}


@pytest.mark.parametrize(
    ("quarrels", "deal"),
    [
        ([("Mops", A, B)], Deal("Mops", "first", "b", "The mop")),
        ([("The mop", C, D)], Deal("The mop", "first", "b")),
        ([("The mop", B, A)], Deal("The mop", "second", "b")),
        ([("The mop", C, D), ("Mops", A, B)], Deal("Mops", "first", "b", "The mop")),
        ([("Vats", C, D)], None),
    ],
)
def test_a_player_keeps_their_side_of_a_quarrel(quarrels, deal):
    def orders(*each):
        return read(
            "## Orders", *(f"### Quarrel: {t}\nFirst: {a}\nSecond: {b}" for t, a, b in each)
        )

    before = MissionRun("a", "", "", deals={"a": Deal("The mop", "first", "b")})
    old, new = Version(before, orders(("The mop", A, B))), Version(RUN, orders(*quarrels))
    run, changes = carried(old, new, (), guess=True)
    assert run.deals == ({"a": deal} if deal else before.deals)
    assert changes.lost_quarrels == ([] if deal else ["The mop"])
