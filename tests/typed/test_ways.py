"""Where a typed message or a Reply goes, without Discord."""

import pytest

from bot.cards.card import render_all
from rules.admin.settings import Configure
from rules.admin.undo import Undo
from rules.base.replies import Form
from rules.characters.npcs import CreateNpc
from rules.kernel.events import GM, TABLE
from rules.kernel.jottings import Jotting
from rules.notes import posting
from rules.notes.answers import AnswerNote
from rules.notes.posting import Note, NoteAnswered, NoteCopied, NotePassed, NoteToGm
from rules.notes.replying import ReplyToNote
from rules.notes.secret_orders import PageOrders
from rules.notes.writing import COPY_HINT, CloseNotes, PassNote
from rules.scenes.scenes import SetScene
from rules.seats.joining import Join
from rules.seats.leaving import Leave
from rules.typed.ways import ListWays, SendTyped
from tests.direct import ANN, BOB, GWEN, Direct
from tests.monkey import buttons_on


class Typist(Direct):
    def seat(self, person):
        return self.game.seat_of(person.user).id

    def card(self, person, action, kind):
        """The last entry of that kind which the action makes."""
        return [e for e in self.act(person, action).entries if isinstance(e.event, kind)][-1]

    def ways(self, person, *entries, **more):
        found = self.act(person, ListWays(shown(entries), **more)).reply.options
        return {way.label: way.value for way in found}

    def typing(self, person, *entries, way=None, text="Hm\nso", **more):
        ways = self.ways(person, *entries, **more)
        (key,) = [ways[way]] if way else ways.values()
        return SendTyped(key, text, shown(entries), **more)

    def type(self, person, *entries, **more):
        """Gives the receipt, and what each audience was sent."""
        outcome = self.act(person, self.typing(person, *entries, **more))
        return outcome.reply, {e.audience: e.event for e in outcome.entries}

    def refuses(self, person, action, why):
        assert why in (self.refusal_of(person, action) or "")


def shown(entries):
    return tuple((entry.audience, entry.card) for entry in entries)


@pytest.fixture
def game():
    return Typist()


def test_a_message_on_its_own_is_explained_at_first_and_when_it_may_have_gone_astray(game):
    told = "To answer a card, use Discord's Reply on it, or its buttons."
    receipt, sent = game.type(GWEN)
    assert (receipt.text, receipt.fleeting) == (
        f"Jotted for you, and sent to nobody. {told}",
        False,
    )
    assert (type(sent.pop(GM)), sent) == (Jotting, {})
    assert game.type(GWEN)[0].fleeting
    receipt, sent = game.type(ANN)
    assert (receipt.text, receipt.fleeting) == (f"Note passed to the GM. {told}", False)
    note = sent.pop(GM)
    assert (note.sender.name, note.text.text, note.quoting, sent) == ("Ann", "Hm\nso", None, {})
    assert not game.type(GWEN)[0].fleeting, "a note waits"
    game.act(GWEN, AnswerNote(note.ref, "Yes"))
    assert game.type(GWEN)[0].fleeting
    assert game.type(ANN, text="x" * 1500)[0].fleeting
    game.act(BOB, PassNote("Ann", text="Lunch?"))
    assert not game.type(ANN)[0].fleeting

    cut = game.card(GWEN, SetScene("Ducts", who="Ann", secret=True), object)
    receipt, sent = game.type(ANN, cut)
    assert (receipt.fleeting, sent[GM].quoting.text) == (False, "[their secret place]")
    game.refuses(BOB, ListWays(shown([cut])), "no longer yours")
    game.refuses(ANN, SendTyped("jot", "Hm"), "no longer go there")
    game.refuses(ANN, game.typing(ANN, text=" "), "is blank")
    game.refuses(ANN, game.typing(ANN, text="x" * 1501), "A message may be at most 1,500")
    game.act(GWEN, Configure("notes", "seen"))
    receipt, sent = game.type(ANN)
    assert ("GM. The table saw" in receipt.text, sent[TABLE].sender.name) == (True, "Ann")


def test_the_gm_is_asked_unless_a_message_is_one_conversation(game):
    first, second = (game.card(ANN, PassNote(text=t), NoteToGm) for t in ("One", "Two " * 9))
    tip = game.card(ANN, PassNote("IntSec", text="Three"), NoteToGm)
    copy = game.card(BOB, PassNote("Ann", text="Lunch?"), NoteCopied)
    ann, bob = game.seat(ANN), game.seat(BOB)
    game.refuses(ANN, ListWays(shown([first])), "no longer yours")
    assert list(game.ways(GWEN, first, second, tip)) == [
        "Answer Ann: “One”",
        "Answer Ann: “Two Two Two Two Two…”",
        "Answer Ann as Internal Security",
    ]
    receipt, sent = game.type(GWEN, first, second, way="Answer Ann: “One”")
    assert (receipt.text, receipt.fleeting) == ("Note passed to Ann-R-ZAP-1.", True)
    assert (type(sent[ann]), sent[ann].note.text, sent[ann].answer.text) == (
        NoteAnswered,
        "One",
        "Hm\nso",
    )
    writing = ["Write to Bob-R-ZAP-1", "Write to Ann-R-ZAP-1", "Jot it down"]
    assert list(game.ways(GWEN, tip, copy)) == ["Answer Ann as Internal Security", *writing]
    _, sent = game.type(GWEN, copy, way=writing[0])
    assert (set(sent), sent[bob].text.text) == ({GM, bob}, "Hm\nso")

    game.act(GWEN, Join("Gwen", "ZAP"))
    game.type(GWEN, way="Jot it down")
    assert not game.type(GWEN, copy, way="Jot it down")[0].fleeting
    assert list(game.ways(GWEN, copy)) == writing
    assert game.type(GWEN, way="Note to the GM from Gwen-R-ZAP-1")[1][GM].sender.name == "Gwen"
    hers = game.card(ANN, PassNote("Gwen", text="Hello"), Note)
    assert game.type(GWEN, hers)[1][ann].sender.name == "Gwen"
    game.act(GWEN, Leave())
    game.refuses(GWEN, ReplyToNote(hers.event.key, "Hm"), "Only a character can reply")


def test_a_players_answer_reaches_a_teammate_only_if_that_teammate_wrote(game):
    game.act(GWEN, Configure("notes", "seen"))
    game.act(GWEN, CreateNpc("Belle", reveal=True))
    real = game.card(BOB, PassNote("Ann", text="Lunch?"), Note)
    forged, npcs, plain = (
        game.card(GWEN, PassNote("Ann", text="Lunch?", signed=name), Note)
        for name in ("Bob", "Belle", "")
    )
    cut = game.card(GWEN, SetScene("Ducts", who="Ann", secret=True), object)
    bob, passing = game.seat(BOB), NotePassed(game.character("Ann").who)

    receipt, sent = game.type(ANN, real)
    assert (receipt.text, receipt.fleeting) == (
        "Note passed to Bob-R-ZAP-1. The GM has a copy.",
        True,
    )
    assert (sent[bob].sender.name, sent[bob].quoting.text, sent[TABLE]) == (
        "Ann",
        "Lunch?",
        passing,
    )
    same, sent = game.type(ANN, forged)
    note = sent.pop(GM)
    assert (same, sent) == (receipt, {TABLE: passing})
    assert (note.intercepted, note.to.who.name, note.quoting.text) == (True, "Bob", "Lunch?")
    receipt, sent = game.type(ANN, npcs, cut)
    assert (receipt.text, sent[GM].to.who.name) == ("Note passed to Belle.", "Belle")
    note = game.type(ANN, plain, cut)[1][GM]
    assert (note.to, note.intercepted, note.quoting.text) == (None, False, "Lunch?")
    for letter in (real, forged):
        for ways in (game.ways(ANN, letter, cut), game.ways(ANN, letter, or_alone=True)):
            assert list(ways) == ["Answer Bob-R-ZAP-1", "Note to GM Gwen"]
    assert bob not in game.type(ANN, real, or_alone=True, way="Note to GM Gwen")[1]
    both = game.act(ANN, ListWays(shown([real, forged, plain]))).reply.options
    assert len({way.value for way in both}) == 3

    forms = [game.act(ANN, ReplyToNote(e.event.key)).reply for e in (real, npcs)]
    assert [(type(f), f.title, f.fields[0].hint, f.fields[0].required) for f in forms] == [
        (Form, "Reply to Bob-R-ZAP-1", COPY_HINT, True),
        (Form, "Reply to Belle", "“Lunch?”", True),
    ]
    answer = ReplyToNote(real.event.key, "Yes\n" + "x" * 1496)
    assert game.card(ANN, answer, Note).event.text.text == answer.text
    game.refuses(BOB, ReplyToNote(npcs.event.key), "not in your inbox")
    game.act(BOB, Leave())
    for letter in (real, forged):
        game.refuses(ANN, game.typing(ANN, letter), "Bob-R-ZAP-1 has left the game")
    game.act(GWEN, CloseNotes())
    for about in ((), (plain,)):
        game.refuses(ANN, game.typing(ANN, *about), "closed the note slot")


def test_letters_of_an_older_release_have_no_key_and_are_still_told_apart(game, monkeypatch):
    monkeypatch.setattr(posting, "_key", lambda _: "")
    sent = (("A voice", "Run"), ("A voice", "Hide"), ("IntSec", "Run"))
    letters = [game.card(GWEN, PassNote("Ann", text=t, signed=s), Note) for s, t in sent]
    notes = [game.type(ANN, *letters, way=way)[1][GM] for way in game.ways(ANN, *letters)]
    assert [(str(note.to), note.quoting.text) for note in notes] == list(sent)


def test_orders_that_were_undone_are_not_answered_to_their_society(game):
    page = game.load("# Tea\nNotes.\n## Orders\nAnn: Spill it.\n")
    send = next(b.action for b in buttons_on(render_all(page)) if b.label == "Send all orders")
    orders = game.card(GWEN, send, PageOrders)
    game.act(GWEN, game.act(GWEN, Undo()).reply.offers[0].action)
    note = game.type(ANN, orders)[1][GM]
    assert (note.to, note.quoting.text) == (None, "[orders that were undone]")
    assert game.refusal_of(ANN, ReplyToNote(orders.event.key, "Hm"))
