"""What is left over when the story moves on: NPCs, bribes, absent players and clocks."""

import pytest

from bot.cards.card import render_all
from rules.admin.lifecycle import End
from rules.admin.undo import Undo
from rules.characters.editing import Impose, SetAway
from rules.characters.npcs import CreateNpc
from rules.characters.sheets import ShowSheet
from rules.characters.unlisted import AskWhoIsMeant
from rules.debriefing.closing import CloseMission
from rules.kernel.turn import Caller
from rules.missions.document.model import Bundle
from rules.missions.play.generating import DraftMission
from rules.missions.play.page_card import TurnTo
from rules.missions.play.staging import BeginScene
from rules.missions.play.uploading import LoadMission, PreviewMission
from rules.notes.writing import PassNote
from rules.scenes.acting import Act
from rules.scenes.scenes import SetScene
from rules.scenes.story import AddToStory
from rules.seats.joining import Join
from rules.views.screen import ShowScreen
from rules.xp.payments import Pay
from tests.direct import ANN, BOB, GWEN, Direct, payload
from tests.monkey import buttons_on
from tests.secrecy.plots import button

LIFT = """# The lift
## Scene: The lobby
Cast: Otis (seen), Belle
Clock: Air, 4 steps
Clock: Fuse, 5 minutes

## Gear
- Rope

## NPCs
### Otis
Violence 4
### Belle
Violence 9

## Orders
Ann: Find the key.
"""


def buttons(reply):
    return {each.label: each for each in buttons_on(render_all(reply))}


def press(game, reply, label, person=GWEN):
    return game.act(person, buttons(reply)[label].action).reply


def blue(page):
    return [label for label, each in buttons(page).items() if each.style == "primary"]


def shown(outcome):
    return str([payload(entry.event) for entry in outcome.entries if entry.event.waiting])


def begun(game):
    page = game.load(LIFT)
    page = page if page.scene and page.scene.prepared else press(game, page, "Next")
    return game.act(GWEN, BeginScene(page.ref, page.here.key, page.scene.seen)).reply


def test_an_improvised_scene_can_clear_and_reveal():
    game = Direct()
    page = begun(game)
    game.act(GWEN, Impose("Otis", "Killed"))
    text = str(payload(game.act(GWEN, DraftMission()).reply))
    assert "Dead: Otis" in text
    assert "Still here from before" not in text
    receipt = game.act(GWEN, SetScene("Canteen", 3)).reply
    assert receipt.text.endswith("Still here from before: Belle. Dead: Otis. Hidden: Belle.")
    stale = game.attempt(GWEN, buttons(page)["Reveal Belle"].action)[0].reply
    assert "scene is over" in stale.text
    press(game, press(game, stale, "Clear or reveal"), "Reveal Belle")
    assert "come or gone" in game.refusal_of(GWEN, buttons(receipt)["Clear 2 NPCs"].action)
    npcs = press(game, game.act(GWEN, ShowScreen()).reply, "Clear or reveal")
    assert press(game, npcs, "Clear 1 NPC").text == "Cleared: Otis."
    assert "Clear or reveal" not in buttons(game.act(GWEN, ShowScreen()).reply)


def test_clearing_needs_no_mission_and_spares_those_made_for_later():
    game = Direct("214")
    game.act(GWEN, CreateNpc("Boss"))
    assert not game.act(GWEN, SetScene("Hall")).reply.offers
    game.act(GWEN, CreateNpc("Cook", reveal=True))
    game.act(GWEN, CreateNpc("Rat"))
    clear = buttons(game.act(GWEN, SetScene("Attic")).reply)["Clear 2 NPCs"].action
    (left,) = [e.event for e in game.act(GWEN, clear).entries if e.audience == "table"]
    assert [who.name for who in left.who] == ["Cook"]
    assert game.character("Boss").hidden


def test_the_blue_button_sends_orders_and_a_corrected_clock_is_offered():
    game = Direct()
    page = begun(game)
    assert blue(page) == ["Send all orders"]
    page = press(game, page, "Send all orders")
    assert blue(page) == ["Next"]
    assert blue(press(game, page, "Next")) == ["Issue gear"]
    game.act(GWEN, TurnTo(page.ref, page.here.key))
    for label in ("Start Air: 4 steps", "Air → 1", "Start Fuse: 5 min"):
        page = press(game, page, label)
    due, game.now = game.game.clocks[1].due, game.now + 1000
    corrected = LIFT.replace("4 steps", "6 steps").replace("5 minutes", "7 minutes")
    game.act(
        GWEN,
        button(LoadMission, as_correction=True)(
            game.act(GWEN, PreviewMission(Bundle(corrected), {}))
        ),
    )
    page = game.act(GWEN, DraftMission()).reply
    assert "The page says Air: 6 steps, Fuse: 7 min." in str(payload(page))
    page = press(game, press(game, page, "Make it Air: 6 steps"), "Make it Fuse: 7 min")
    air, fuse = sorted(game.game.clocks, key=lambda clock: clock.name.text)
    assert (air.step, air.steps, fuse.due - due, page.changed_clocks) == (1, 6, 120_000, ())


def test_bribes_and_questions_end_with_the_mission_or_the_game():
    game = Direct()
    game.act(GWEN, CreateNpc("Otis", reveal=True))
    purses = [game.character(name).credits for name in ("Ann", "Bob")]
    game.act(ANN, Pay(target="Otis", amount="300"))
    game.act(BOB, Pay(target="Otis", amount="200", secret=True))
    asked = game.act(ANN, AskWhoIsMeant("Pay", {"amount": "20", "secret": "true"}, "the cook"))
    assert "in secret" in shown(asked)
    assert "Credits: 20" in shown(asked)

    def ends(person, action):
        outcome = game.act(person, action)
        assert [game.character(name).credits for name in ("Ann", "Bob")] == purses
        kinds = [(type(e.event).__name__, e.audience) for e in outcome.entries]
        assert kinds.count(("CreditsPassed", "table")) == 1
        assert ("CreditsSlipped", game.character("Bob").seat) in kinds
        assert ("MeaningGiven", game.character("Ann").seat) in kinds
        assert not game.act(GWEN, ShowScreen()).reply.decisions
        return outcome.reply.text

    close = button(CloseMission)(game.act(GWEN, CloseMission()))
    assert "Unanswered bribes went back to" in ends(GWEN, close)
    game.act(GWEN, button(Undo)(game.act(GWEN, Undo())))
    assert len(game.act(GWEN, ShowScreen()).reply.decisions) == 3
    ends(Caller(99, "Manager", manages_server=True), End(confirmed=True))


@pytest.mark.parametrize(("system", "asking"), [("xp", Act()), ("214", ShowSheet())])
def test_one_tap_brings_back_a_player_to_the_latest_of_the_story(system, asking):
    game = Direct(system)
    assert "I am back" not in buttons(game.act(ANN, asking).reply)
    game.act(GWEN, SetAway("Ann"))
    for number in range(4):
        game.act(GWEN, AddToStory(f"Part {number}. " + "Woe. " * 200))
    story = press(game, game.act(ANN, asking).reply, "I am back", ANN).cards[-1]
    assert not game.character("Ann").away
    assert story.earlier
    assert story.beats[-1].text.text.startswith("Part 3")


@pytest.mark.parametrize(
    ("system", "roll", "how"),
    [("xp", "roll", {"skill": "Stealth"}), ("214", "challenge", {"goal": "Hide"})],
)
async def test_a_player_who_plays_while_marked_away_is_told_and_can_come_back(
    table, system, roll, how
):
    await table.start(system, names=("Ann", "Bob"))
    await table.gm.do("character away", who="Ann")
    for command, options in [("attack", {"target": "Bob"}), (roll, how)]:
        await table.wait(600)
        reply = await table.ann.do(command, **options)
        reply = await table.ann.fill(reply) if reply.result.modal else reply
        assert "You are marked away" in reply.text, reply.text
    await table.wait(600)  # A receipt that says nothing new would be gone by now.
    await table.ann.press("I am back", reply)
    assert "marked away" not in (await table.ann.do(roll, **how)).text


def test_only_play_by_the_one_who_is_away_brings_the_reminder():
    game = Direct()
    game.act(GWEN, Join("Gwen"))
    for name in ("Ann", "Gwen"):
        game.act(GWEN, SetAway(name))

    def is_reminded(person, action):
        return "marked away" in str(game.act(person, action).reply)

    assert is_reminded(ANN, Pay(target="Bob", amount="1"))
    assert not is_reminded(ANN, PassNote(text="Back soon"))
    assert is_reminded(GWEN, Act(actor=game.character("Gwen").id))
    assert not is_reminded(GWEN, Act(actor=game.character("Bob").id))
