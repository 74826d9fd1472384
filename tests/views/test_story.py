"""The story so far: what the table was told, oldest first, for whoever missed it."""

import sqlite3
from contextlib import closing
from itertools import count, groupby
from pathlib import Path

import pytest

from bot.cards.card import fits, render
from bot.store import schema
from bot.store.codec import decode_event
from rules.admin.undo import Undo
from rules.characters.editing import Impose
from rules.notes.speech import Say
from rules.scenes.scenes import SetScene
from rules.scenes.story import AddToStory, ShowStory
from rules.seats.joining import Join
from rules.seats.leaving import Leave
from tests import lift
from tests.debriefing.test_debriefing import close, judge
from tests.direct import ANN, BOB, DEE, GWEN, Direct, payload
from tests.table import joined

MISSION = b"# Tea\nThe urn is a bomb.\n## Briefing\n> Fetch the urn.\n\n> Whisper: You smell gas.\n"


def in_order(text, *facts):
    places = [text.index(fact) for fact in facts]
    return places == sorted(places)


@pytest.mark.parametrize(("system", "death"), [("xp", "Killed"), ("214", "Fallen")])
async def test_a_latecomer_and_those_who_come_back_are_told_it(table, system, death):
    await table.start(system)
    gm, ann, bob = table.gm, table.ann, table.bob
    assert "story so far" not in joined(ann.dms)
    page = await lift.load(gm, ("m.md", MISSION))
    await gm.do("scene", location="Canteen")
    await gm.press("Read out", await gm.press("Next", page))
    await gm.do("say", text="Hurry, citizens.")
    await gm.do("say", text="Trust nobody.", to="Ann")
    await gm.do("character npc", name="Lurker")
    await gm.do("character harm", who="Lurker", condition=death)
    await gm.do("character harm", who="Cy", condition=death)
    await gm.do("scene", location="A mistake")
    await gm.press("Undo it", await gm.do("undo"))
    story = await gm.press("Story so far")
    await gm.fill(await gm.press("Add a line", story), text="The urn got away.")
    await gm.do("scene", location="Vats", who="Bob")
    await bob.do("leave")
    await table.room.restart()

    dee = table.room.person("Dee")
    table.close_dms(dee)
    told = (await dee.do("join")).text
    facts = ("Scene 1: Canteen", "Fetch the urn.", "Hurry,", "💀 Cy", "urn got away", "Meanwhile")
    assert dee.interactions == 1
    assert in_order(told, "betrayal", "The story so far", *facts)
    for secret in ("bomb", "smell gas", "Trust nobody", "Lurker", "A mistake"):
        assert secret not in told

    mail = len(bob.dms)
    assert in_order((await bob.do("join")).text, "Where you are: Canteen", *facts)
    assert "story so far" not in joined(bob.dms[mail:])
    await gm.do("character away", who="Ann")
    mail = len(ann.dms)
    await gm.do("character away", who="Ann")
    assert in_order(joined(ann.dms[mail:]), "Welcome back", *facts)
    for card in (await ann.do("sheet"), await ann.press("Act")):
        story = await ann.press("Story so far", card)
        assert in_order(story.text, *facts)
        assert not story.shown.buttons

    await judge(table, "Ann", remarks="Too keen.")
    await close(table)
    await gm.do("scene", location="Barracks")
    story = await ann.press("Story so far", await ann.do("sheet"))
    assert "Barracks" in story.text
    assert "Canteen" not in story.text
    assert in_order((await ann.press("Earlier", story)).text, *facts, "is closed", "Too keen.")


def told(story):
    return [(beat.text or beat.markdown).text.split()[0] for beat in story.beats]


def test_a_long_story_is_paged_whole_and_a_page_costs_the_same():
    game, steps = Direct(), []

    def cost():
        steps.clear()
        game.db.set_progress_handler(lambda: steps.append(1), 20)
        game.act(ANN, ShowStory(30))
        game.act(ANN, ShowStory(back=True))
        game.db.set_progress_handler(None, 0)
        return len(steps)

    for number in range(240):
        text = f"{number} " + "*é* " * (370 if number % 7 == 0 else 1)
        game.act(GWEN, AddToStory(text) if number % 2 else Say(text))
        if number == 60:
            early = cost()
    assert cost() < early * 1.2
    pages = [game.act(ANN, ShowStory()).reply]
    while pages[-1].later:
        pages.append(game.act(ANN, ShowStory(pages[-1].later)).reply)
    backwards = [game.act(ANN, ShowStory(back=True)).reply]
    while backwards[0].earlier:
        backwards.insert(0, game.act(ANN, ShowStory(backwards[0].earlier, back=True)).reply)
    for book in (pages, backwards):
        assert [word for page in book for word in told(page)] == list(map(str, range(240)))
        assert all(fits([render(page)]) for page in book)


def test_a_latecomer_learns_nothing_of_a_secret_place():
    def joining(place):
        game = Direct()
        game.act(GWEN, SetScene("Canteen"))
        game.act(GWEN, SetScene(place, who="Ann, Bob", secret=True))
        game.act(GWEN, SetScene(f"Behind the {place}", who="Cy", secret=True))
        return payload(game.act(DEE, Join()).reply)

    assert joining("Vault") == joining("Crypt")


def test_an_overruled_death_is_left_out():
    game = Direct()
    game.act(GWEN, SetScene("Vats"))
    for condition in ("Killed", "Okay"):
        game.act(GWEN, Impose("Bob", condition))
    game.act(BOB, Leave())
    assert [beat.kind for beat in game.act(ANN, ShowStory()).reply.beats] == ["scene"]


def test_an_imported_game_has_its_story():
    game = Direct()
    for action in (SetScene("Vats"), AddToStory("It leaked."), AddToStory("A slip.")):
        game.act(GWEN, action)
    game.act(GWEN, game.act(GWEN, Undo()).reply.offers[0].action)
    imported = Direct(game=game.game, journal=game.journal())
    assert [beat.kind for beat in imported.act(ANN, ShowStory()).reply.beats] == ["scene", "line"]


def test_a_released_games_story_is_numbered_as_a_new_ones_is(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes((Path(__file__).parents[1] / "fixtures" / "format-2b-live.db").read_bytes())
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        schema.migrate(db, path)
        rows = db.execute(
            """SELECT game, beat, event FROM cards JOIN journal USING (game, seq)
            WHERE cards.audience = 'table' ORDER BY game, seq"""
        ).fetchall()
    for _, cards in groupby(rows, key=lambda row: row[0]):
        numbers = count(1)
        for _, beat, event in cards:
            assert beat == (decode_event(event).beat and next(numbers))
    assert any(beat for _, beat, _ in rows)
