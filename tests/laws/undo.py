"""After an action and its undo, all is as before for everyone, mail aside.

Nobody hears of the undo who did not hear of the action. Mail, joining and look-ups neither become
steps nor erase them.
"""

from msgspec.structs import replace

from bot.cards.card import of_entry
from rules.admin.lifecycle import Pause
from rules.admin.undo import Undo
from rules.base.action import Lookup
from rules.forms.collating import RemindOfForm
from rules.forms.filling import FillForm
from rules.forms.form_state import Collation
from rules.kernel.events import GM, TABLE
from rules.kernel.shelf import StoredShelf
from rules.missions.legacy.drafts import Mission
from rules.missions.play.page_card import PageCard, TurnTo
from rules.notes.speech import Say
from rules.notes.writing import PassNote
from rules.seats.joining import Join
from rules.seats.leaving import Leave
from rules.seats.seats import TeamChanged
from rules.things.searching import Search
from rules.xp.roll_events import RollReport
from tests import monkey
from tests.direct import CY, DEE

MAIL = {
    "AnswerNote", "CloseForm", "CloseNotes", "FillForm", "PassNote", "RemindOfForm",
    "ReplyToNote", "SendForm",
}  # fmt: skip
PENCIL = {"ChangeClock", "Jot", "StartClock", "StartPageClock", "StepClock", "StrikeJotting"}
SEATING = {"AddPractice", "AnswerJoin", "Claim", "Join", "Leave"}
ENDS_THE_HISTORY = {
    "AcceptHandover": "A new GM does not take back what the old one ruled.",
    "End": "Nothing can be done to a game that has ended.",
    "Forget": "The snapshots hold the words that were deleted.",
}


def _view(game, turned_to=None):
    """A button of another page turns to it, which is no part of its step."""
    run, page = game.answer(StoredShelf()).current, game.game.mission
    if run:
        with game.aside():
            look = TurnTo(run.ref, turned_to.here.key if turned_to else run.page)
            page = game.attempt(game.gm, look)[0].reply
    return game.game.play, page, game.standing_cards()


def _buttons(entry):
    return [button.action for button in monkey.buttons_on([of_entry(entry)])] if entry else []


def _is_new_step(move):
    history = move.outcome.game.history
    return bool(history) and history[-1].id not in {step.id for step in move.before.history}


def before(game, move):
    is_worth_it = _is_new_step(move) and game.is_due("undo", move.name, chance=0.3)
    return _view(game) if is_worth_it else None


def after(game, move, view):
    earlier, history, is_new = move.before.history, move.outcome.game.history, _is_new_step(move)
    if _is_no_step(move):
        yield from _leaves_the_steps(move)
    elif is_new and any(deed.what == "a change" for deed in history[-1].deeds):
        yield "a step has no name", ""
    elif earlier and not history and not _may_end_the_history(move):
        yield "erases the steps", ""
    if is_new and view:
        with game.aside():
            yield from _undone(game, move, view)


def _may_end_the_history(move):
    """A roll or a round cannot be undone once its start is out of reach, or 40 deeds overlap it."""
    steps, running = move.before.history, move.before.play.timers
    is_out_of_reach = running.keys() - {ref for step in steps for ref in step.timers}
    is_crowded = running and sum(len(step.deeds) for step in steps) >= 35
    return move.name in (*ENDS_THE_HISTORY, "Undo") or is_out_of_reach or is_crowded


def _is_no_step(move):
    action = move.action
    is_private = isinstance(action, Search) and not action.announce
    is_private |= isinstance(action, Say) and bool(action.to)
    is_private |= move.name == "PresentTo" and "table" not in action.to
    is_private |= move.name == "SendTyped" and not move.events(RollReport)  # That is a verdict.
    is_a_player_removed = move.events(TeamChanged)
    return (
        move.name in MAIL | SEATING | PENCIL
        or isinstance(action, Lookup)
        or is_private
        or is_a_player_removed
    )


def _leaves_the_steps(move):
    """Leaving may end a roll, which then goes together with all that happened during it."""
    old, new = (
        [(d.what, d.who) for step in game.history for d in step.deeds]
        for game in (move.before, move.outcome.game)
    )
    ends_a_roll = move.before.play.timers != move.outcome.game.play.timers
    if old != new and not (ends_a_roll and _may_end_the_history(move)):
        yield "becomes a step" if len(new) >= len(old) else "erases the steps", ""


def _interlude(game):
    """Something that comes between an action and its undo, and makes no difference to it."""
    cards = game.standing_cards().values()
    forms = [e.event for e in cards if isinstance(e.event, Collation) and e.event.missing]
    chosen = [
        None,
        None,
        (game.gm, PassNote("everyone", text="Carry on.")),
        (game.gm, Search("everyone")),
        (DEE, Join(anew=True)),
        (game.gm, Pause()),
        (CY, Leave()),
        *((game.gm, RemindOfForm(form.ref)) for form in forms[-1:]),
        *((game.gm, FillForm(form.ref, form.missing[0].id, "Yes")) for form in forms[-1:]),
    ]
    return game.move(*pair) if (pair := game.rng.choice(chosen)) else None


def _undone(game, move, view):
    step, interlude = game.game.history[-1], _interlude(game)
    if interlude:
        yield from ((what, interlude.name) for what, _ in _leaves_the_steps(interlude))
    if [(s.id, s.deeds) for s in game.game.history[-1:]] != [(step.id, step.deeds)]:
        return
    shown, seated = game.standing_cards(), game.game.play.characters
    question = game.act(game.gm, Undo()).reply
    if not all(deed.what in question.text for deed in step.deeds):
        yield "does not name all that it will undo", question.text
    undo = game.move(game.gm, question.offers[0].action)
    now = _view(
        game, view[1] if isinstance(view[1], PageCard) and hasattr(move.action, "page") else None
    )
    if interlude and interlude.name in SEATING and interlude.outcome.changed:
        yield from _seats_kept(seated, now[0].characters)
        yield from _characters_restored(interlude, view[0], now[0].characters)
    else:
        yield from _as_before(view, now, interlude)
    heard = {entry.audience for entry in move.sent} | {GM, game.game.gm}
    heard |= {seat.id for seat in [move.caller and move.before.seat_of(move.caller.user)] if seat}
    hearing = {entry.audience for entry in undo.sent}
    hearing |= {key[0] for key, entry in shown.items() if now[2].get(key) != entry}
    if TABLE not in heard and hearing - heard:
        yield "someone hears of the undo alone", interlude and interlude.name


def _seats_kept(seated, now):
    old, new = ({c.id: c.left for c in each.values() if c.seat} for each in (seated, now))
    if old != new:
        yield "the undo changes who is playing", ""


def _characters_restored(interlude, play, now):
    """Unless the coming or going has itself given something back, or does once it is open again."""
    was = {} if play.open else play.characters
    old, new = (game.play.characters for game in (interlude.before, interlude.outcome.game))
    untouched = [key for key in was if key in now and old.get(key) == new.get(key)]
    if any(was[key] != now[key] for key in untouched) and not interlude.before.play.open:
        yield "a character is not as before", interlude.name


def _as_before(view, now, interlude):
    (old_play, old_page, old_cards), (play, page, cards) = view, now
    mail = interlude is not None
    if mail and interlude.name == "Pause":
        old_page, page = _with_clocks_stopped(old_page), _with_clocks_stopped(page)
    if old_play != play:
        yield "the game is not as before", ""
    # Orders that were drawn as they were sent are an edit of the mission, which stays.
    is_edited = getattr(old_page, "pages", 0) < getattr(page, "pages", 0)
    # A form that came with them is not taken back, so the mission stays under way.
    if any(isinstance(cards[key].event, Collation) for key in cards.keys() - old_cards.keys()):
        old_page, page = (_page(each, under_way=True) for each in (old_page, page))
    if _page(old_page) != _page(page) and not is_edited:
        yield "the GM's page is not as before", ""
    for key in old_cards.keys() | cards.keys():
        old, new = old_cards.get(key), cards.get(key)
        event = (new or old).event
        is_mail = isinstance(event, PageCard | Mission) or (event.lasting and (mail or not old))
        if old != new and not is_mail and _buttons(old) != _buttons(new):
            yield f"the buttons of {type(event).__name__} are not as before", ""


def _page(page, **ignored):
    return replace(page, news=(), **ignored) if isinstance(page, PageCard) else page


def _with_clocks_stopped(page):
    """A pause stops the clocks that count minutes."""
    faces = getattr(page, "clocks", ())
    clocks = tuple(replace(c, face=replace(c.face, ends_at=None, left=0)) for c in faces)
    return _page(page, clocks=clocks)
