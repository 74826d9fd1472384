"""What is carried to a new version of a mission, and what is reported lost, without a game."""

import pytest
from msgspec.structs import replace

from rules.base.fingerprints import key_of
from rules.characters.identities import name_key, roster
from rules.kernel.shelf import MOST_DONE, Deal, StoredPicture
from rules.missions.play import keys
from rules.missions.play.corrections.carrying import Version, carried
from tests.missions.test_matching import BEA, MAX, RUN, A, B, C, D, person, read

YARD, VATS = f"## Scene: Yard\n> {A}", f"## Scene: Vats\n> {B}"


def through(first, *later, guess=True, **progress):
    """The last version, and the changes that led to it."""
    version = Version(replace(RUN, **progress), read(*first))
    for lines in later:
        run, changes = carried(version, Version(RUN, read(*lines)), ["ann", "bob"], guess)
        version = Version(run, read(*lines))
    return version.run, changes


def page(lines, at=0):
    return keys.page_keys(read(*lines))[at]


def test_the_new_text_comes_with_its_own_particulars_and_the_old_ref():
    pictures = {"a.png": StoredPicture("1" * 64, "png", 1)}
    new = replace(RUN, title="v2", source="2" * 64, origin="drawn", pictures=pictures, edited=True)
    old = Version(replace(RUN, ref="old"), read(YARD))
    run, _ = carried(old, Version(new, read(YARD)), (), guess=True)
    assert run == replace(new, ref="old", page=page([YARD]))


def test_a_scene_that_is_cut_is_reported_and_is_still_begun_when_it_is_pasted():
    old, pasted = [YARD, VATS, "## Scene: Roof"], [VATS, "## Scene: Lot", YARD]
    done = {keys.scene_key_of(page(old)): 1}
    assert through(old, [VATS], done=done)[1].lost_scenes == ["Scene: Yard"]
    assert through(old, pasted, done=done)[1].lost_scenes == []
    run, _ = through(old, [VATS], pasted, done=done)
    assert run.done == {keys.scene_key_of(page(pasted, 2)): 1}
    for other in (YARD.replace(A, C), YARD.replace("Yard", "Lot")):
        run, _ = through(old, [VATS], [other, VATS], done=done)
        assert keys.scene_key_of(page([other])) not in run.done


def test_every_key_that_a_page_has_had_leads_to_it():
    versions = [[VATS, YARD.replace("Yard", title)] for title in ("Yard", "Court", "Lot")]
    first, second, last = (page(each, 1) for each in versions)
    assert through(*versions)[0].retitled == {first: last, second: last}


def test_the_oldest_ticks_go_if_there_are_too_many():
    done = {f"tick {MOST_DONE - seq}": seq for seq in range(MOST_DONE + 1)}
    assert min(through([YARD], [YARD], done=done)[0].done.values()) == 1


def test_what_an_earlier_release_kept_for_a_page_of_its_own_is_carried():
    old, new = ([VATS, f"## Depot\n{C}\n### Read aloud\n> {A}{more}"] for more in ("", " Run."))
    former = key_of("read aloud", 1, 1)
    run, _ = through(old, new, page=former, done={key_of(former, A, 1, None): 1})
    assert run.page == run.retitled[former] == page(new, 1)
    assert [*keys.titled_pieces(read(*new), {})][1] in run.done


@pytest.mark.parametrize(
    ("title", "question", "guess", "sent", "lost"),
    [
        ("Permit", f"{A} Why?", True, "Permit", []),
        ("Permit", f"{A} Why?", False, "Visa", ["Visa"]),
        ("Permit", C, True, "Visa", ["Visa"]),
        ("Visa", C, True, "Visa", []),
    ],
)
def test_a_form_that_was_sent_is_known_by_its_questions_or_title(
    title, question, guess, sent, lost
):
    old = [f"## Form: Visa\n1. {A}", f"## Form: Unsent\n1. {D}"]
    done = {keys.form_key_of("bob", "Visa"): 1}
    run, changes = through(old, [f"## Form: {title}\n1. {question}"], guess=guess, done=done)
    assert (run.done, changes.lost_forms) == ({keys.form_key_of("bob", sent): 1}, lost)


@pytest.mark.parametrize("order", ["Anyone:", f"### Quarrel: Mop\nFirst: {A}\nSecond:"])
@pytest.mark.parametrize("guess", [True, False])
def test_a_respelt_enclosure_has_been_sent_to_those_who_had_it(order, guess):
    old, new = (["## Orders", f"{order} {B}\nEnclosed: key, {t}"] for t in ("leaflet", "leeflet"))
    done = {keys.enclosure_key("bob", thing): 1 for thing in ("key", "leaflet")}
    run, changes = through(old, new, guess=guess, done=done)
    assert run.done == done | ({keys.enclosure_key("bob", "leeflet"): 1} if guess else {})
    assert changes.renamed_enclosures == ({"leaflet": "leeflet"} if guess else {})


def quarrel(title, first=A, second=B):
    return f"### Quarrel: {title}\nFirst: {first}\nSecond: {second}"


def test_a_deal_has_its_first_title_however_often_that_changes():
    versions = [["## Orders", quarrel(title)] for title in ("Mop", "Mops", "Brooms", "Mop")]
    deals = {"ann": Deal("Mop", "second")}
    assert through(*versions[:3], deals=deals)[0].deals["ann"] == Deal(
        "Brooms", "second", "", "Mop"
    )
    assert through(*versions, deals=deals)[0].deals == deals
    swapped = ["## Orders", quarrel("Mop", B, A)]
    assert through(versions[0], swapped, deals=deals)[0].deals["ann"].side == "first"


def test_a_deal_in_a_lost_quarrel_never_joins_another_that_has_taken_its_title():
    old = ["## Orders", quarrel("Mop"), quarrel("Vat", C, D)]
    deals = {"ann": Deal("Mop", "first"), "bob": Deal("Vat", "first")}
    run, changes = through(old, ["## Orders", quarrel("Mop", C, D)], deals=deals)
    assert (run.deals, changes.lost_quarrels) == ({"bob": Deal("Mop", "first", "", "Vat")}, ["Mop"])


def cast(*people):
    return ["## Troubleshooters", *people]


def test_a_character_who_comes_as_another_goes_may_be_that_one_through_later_changes():
    ben, zed = person("Ben", "Mystics", C, ""), person("Zed", "PURGE", D, "")
    bea_key, ben_key, zed_key = map(name_key, ("Bea", "Ben", "Zed"))
    versions = cast(BEA, MAX), cast(ben, MAX), cast(MAX, ben)
    assert through(*versions)[0].may_be == {ben_key: (bea_key,)}
    assert through(*versions, cast(MAX, zed))[0].may_be == {zed_key: (ben_key, bea_key)}
    assert through(*versions, cast(MAX, ben.replace("Ben", "Benn")))[0].may_be == {
        ben_key: (bea_key,)
    }
    assert through(cast(BEA), cast(BEA, MAX))[0].may_be == {}


def test_a_renamed_character_who_is_cut_and_pasted_has_their_first_key():
    last = cast(MAX, person("Bee"))
    run, _ = through(cast(BEA, MAX), last, cast(MAX), last)
    assert (
        roster("characters", read(*last).characters, run.identities)[name_key("Bea")].name == "Bee"
    )


@pytest.mark.parametrize(("to", "names"), [("Bee", ["Bee"]), ("Bea", ["Bea", "Bee"])])
def test_an_order_that_still_has_the_old_name_stays_with_whoever_had_it(to, names):
    old, new = cast(BEA, f"## Orders\nBea: {C}"), cast(person("Bee"), f"## Orders\n{to}: {C}")
    run, _ = through(old, new, named={name_key("Bea"): "seat", name_key("Cy"): "other"})
    assert run.named == dict.fromkeys(map(name_key, names), "seat") | {name_key("Cy"): "other"}


@pytest.mark.parametrize("tick", [str, keys.private_key])
def test_a_reading_that_is_cut_is_reported_once_and_has_its_tick_when_it_is_pasted(tick):
    reading = f"> {A}\n>\n> {C}"
    old, pasted = [f"## Yard\n{reading}", VATS], [f"{VATS}\n\n{D}\n\n{reading}"]
    done = {tick(next(iter(keys.titled_pieces(read(*old), {})))): 1}
    (lost,) = through(old, [VATS], done=done)[1].lost_texts
    assert (A in lost.words, C in lost.words, lost.is_private) == (True, True, tick is not str)
    run, changes = through(old, [VATS], pasted, done=done)
    ticks = [run.done.get(tick(key)) for key in keys.titled_pieces(read(*pasted), {})]
    assert (ticks, changes.lost_texts) == ([None, 1], [])


def with_picture(title, name, digest, caption="The plan"):
    """The version, and its handout's key. With no digest, the picture is missing."""
    pictures = {name: StoredPicture(digest.rjust(64, "1"), "png", 1)} if digest else {}
    document = read(f"## {title}\n{A}", f"![{caption}]({name})")
    (key,) = keys.titled_pieces(document, pictures)
    return Version(replace(RUN, pictures=pictures), document), key


def ticked(version, *ticks):
    return version._replace(run=replace(version.run, done=dict.fromkeys(ticks, 1)))


@pytest.mark.parametrize(
    ("name", "digest", "is_shown", "is_private"),
    [
        ("plan.png", "1", True, True),
        ("zz.jpg", "1", True, True),
        ("plan.png", "2", False, True),
        ("zz.jpg", "2", False, True),
    ],
)
def test_a_picture_was_shown_if_it_is_the_same_and_is_private_under_its_name_or_caption(
    name, digest, is_shown, is_private
):
    old, was = with_picture("Yard", "plan.png", "1")
    new, now = with_picture("Lot", name, digest)
    for tick, is_kept in ((str, is_shown), (keys.private_key, is_private)):
        run, changes = carried(ticked(old, tick(was)), new, (), guess=True)
        assert (tick(now) in run.done) == is_kept
        told = [(lost.words, lost.has_new_picture) for lost in changes.lost_texts]
        assert told == [("The plan", True)] * (not is_shown)
        is_heir = keys.heir_key(new.run.pictures[name].digest) in run.done
        assert is_heir == (is_kept and not is_shown)


@pytest.mark.parametrize(
    ("name", "digest", "is_private", "told"),
    [("plan.png", "2", True, [True]), ("plan.png", "", True, []), ("zz.jpg", "2", False, [False])],
)
def test_under_another_caption_a_handout_is_private_by_its_name_even_with_no_picture(
    name, digest, is_private, told
):
    old, was = with_picture("Yard", "plan.png", "1")
    new, now = with_picture("Yard", name, digest, "A mop")
    run, changes = carried(ticked(old, keys.private_key(was)), new, (), guess=True)
    assert (keys.private_key(now) in run.done) == is_private
    assert [lost.has_new_picture for lost in changes.lost_texts] == told


@pytest.mark.parametrize("tick", [str, keys.private_key])
@pytest.mark.parametrize("piece", [f"> {A}", "![The plan](plan.png)"])
def test_of_two_pages_with_the_same_piece_each_keeps_its_own_tick_when_they_swap(piece, tick):
    def version(*lines):
        pictures = {"plan.png": StoredPicture("1" * 64, "png", 1)}
        by_title = {t: p.key for t, p in keys.titled_pieces(read(*lines), pictures).values()}
        return Version(replace(RUN, pictures=pictures), read(*lines)), by_title

    yard, vats = f"## Yard\n{C}\n\n{piece}", f"## Vats\n{D}\n\n{piece}"
    (old, was), (new, now) = version(yard, vats), version(vats, yard)
    run, _ = carried(ticked(old, tick(was["Yard"])), new, (), guess=True)
    assert [title for title, key in now.items() if tick(key) in run.done] == ["Yard"]


def readings(*lines):
    return list(keys.titled_pieces(read(*lines), {}))


def test_the_tick_of_a_text_that_is_gone_waits_for_that_text_alone():
    other = f"## Yard\n> {C}"
    run, _ = through([YARD], [VATS], [other], done={readings(YARD)[0]: 1})
    assert readings(other)[0] not in run.done


def test_a_later_reading_that_becomes_notes_is_ticked_by_its_paragraphs():
    old, new = [YARD, D, f"> {B}\n>\n> {C}"], [YARD, B, D, C]
    run, changes = through(old, new, done={readings(*old)[1]: 1})
    paragraphs = keys.paragraphs_of(read(*new).pages[0], page(new))
    assert [each.words for key, each in paragraphs.items() if key in run.done] == [B, C]
    assert changes.lost_texts == []


def test_of_two_texts_in_doubt_only_the_private_one_is_private_when_they_are_settled():
    old, doubted, new = (
        ["## Yard", f"> {mark}{A}", D, f"> {mark}{B}"] for mark in ("", "**Psst:** ", "Psst. ")
    )
    run, _ = through(old, doubted, new, done={keys.private_key(readings(*old)[0]): 1})
    assert [keys.private_key(key) in run.done for key in readings(*new)] == [True, False]


@pytest.mark.parametrize(("ending", "is_read"), [("> Run.", True), ("> Go.\n>\n> Run.", False)])
def test_a_reading_is_unread_again_only_if_it_has_gained_a_paragraph(ending, is_read):
    old, new = ([f"## Yard\n> {A} {B} {C}\n>\n{end}"] for end in ("> Go.", ending))
    run, _ = through(old, new, done={readings(*old)[0]: 1})
    assert (readings(*new)[0] in run.done) == is_read


def test_of_two_scenes_that_are_merged_the_one_begun_last_counts():
    old, new = [YARD, VATS], [f"{YARD}\n\n{B}"]
    for seqs in ((1, 2), (2, 1)):
        done = {keys.scene_key_of(page(old, at)): seq for at, seq in enumerate(seqs)}
        assert through(old, new, done=done)[0].done == {keys.scene_key_of(page(new)): 2}


@pytest.mark.parametrize("guess", [True, False])
def test_a_redraw_takes_no_scene_quarrel_or_npc_for_one_that_is_only_like_it(guess):
    def mission(scene, title, npc, more):
        people = "## NPCs", f"### {npc}\n{C}{more}"
        return [f"## Scene: {scene}\n{D}{more}", "## Orders", quarrel(title, A + more), *people]

    old, new = mission("Yard", "Mop", "Otis", ""), mission("Lot", "Vat", "Ottis", " Run.")
    done, deals = {keys.scene_key_of(page(old)): 1}, {"ann": Deal("Mop", "first")}
    _, changes = through(old, new, guess=guess, done=done, deals=deals)
    found = not changes.lost_scenes, not changes.lost_quarrels, bool(changes.people[0].now)
    assert found == (guess,) * 3
