"""A player who has an NPC's name, or one that was a teammate's."""

from rules.characters.identities import name_key
from rules.characters.namesakes import NameShared
from rules.characters.npcs import Reveal
from rules.missions.play.latecomers import SendLateOrders
from rules.missions.play.page_card import TurnTo
from rules.missions.play.sending import SendAllOrders
from rules.missions.play.staging import BeginScene
from rules.notes.posting import Letter, Note
from rules.notes.secret_orders import SecretOrders
from rules.notes.speech import Say
from rules.notes.writing import NoteForm, PassNote
from rules.seats.joining import Join
from rules.seats.renaming import Rename
from rules.things.giving import Give
from rules.views.screen import ShowScreen
from rules.views.suggestions import SuggestRecipients
from rules.xp.payments import Pay
from tests.direct import ANN, BOB, CY, DEE, GWEN, Direct, payload

LIFT = """# The lift
## Scene: The lobby
Cast: Otis (seen), Belle

## NPCs
### Otis
Violence 4
### Belle
Violence 9

## Orders
Ann: You are the mole.
Bob: Protect Otis.
Cy: Frame {rival}.
"""


def told(outcome, kind):
    return [(e.audience, e.event) for e in outcome.entries if isinstance(e.event, kind)]


def test_the_gm_is_told_and_nobody_is_guessed_at():
    game = Direct()
    page = game.load(LIFT)
    ((reader, warning),) = told(game.act(DEE, Join("Otis")), NameShared)
    assert reader == "gm"
    assert "the mission's Otis" in str(payload(warning))
    assert "both called Otis" in game.refusal_of(GWEN, PassNote("Cy", text="Hi", signed="Otis"))
    begun = game.act(GWEN, BeginScene(page.ref, page.here.key, page.scene.seen))
    assert "Otis 1" in str(payload(told(begun, NameShared)[0][1]))
    assert begun.reply.scene.cast[0].text == "Otis 1 (NPC)"
    assert game.act(GWEN, Say("Hm.", "Otis")).reply.text == "Said as Otis 1."

    asked = game.attempt(ANN, NoteForm("Otis"))[0].reply
    assert [offer.label for offer in asked.offers] == ["Otis (player)", "Otis 1 (NPC)"]
    otis = game.character("Otis").seat
    for offer, readers in zip(asked.offers, ([otis], []), strict=True):
        for to in (offer.label, game.act(ANN, offer.action).reply.submit.to):
            sent = game.act(ANN, PassNote(to, text="Psst"))
            assert [reader for reader, _ in told(sent, Note)] == readers
    assert "Say which" in game.refusal_of(ANN, PassNote("Cy, Otis", text="Psst"))
    assert game.act(DEE, PassNote("Otis", text="Psst")).reply.text == "Note passed to Otis 1."

    assert told(game.act(BOB, Rename("Belle")), NameShared)
    for sender in (CY, GWEN):  # The NPC is hidden, and the GM cannot write to one.
        assert "passed to Belle-R" in game.act(sender, PassNote("Belle", text="Hi")).reply.text
    assert game.act(GWEN, Say("Hm.", "Belle", "Cy")).reply.text.startswith("Said as Belle, to")
    assert game.act(GWEN, Say("Hm.", "Ann", "Cy")).reply.text.startswith("Said as Ann, to")
    for signed, author in (("Belle (NPC)", "Belle"), ("Belle (player)", "Belle-R-ZAP-1")):
        ((_, note),) = told(game.act(GWEN, PassNote("Cy", text="Hi", signed=signed)), Note)
        assert str(note.author) == author
    offered = {option.value for option in game.act(CY, SuggestRecipients("Bel")).reply.options}
    assert offered == {"Belle (player)", "Belle (NPC)"}
    assert "Say which" in game.refusal_of(CY, NoteForm("Belle"))
    assert not told(game.act(CY, PassNote("Belle (NPC)", text="Hi")), Note)
    game.act(GWEN, Reveal("Belle (NPC)"))
    refusal = game.refusal_of(CY, Pay(target="Belle", amount="1"))
    assert "could be Belle-R-ZAP-1 (player), Belle (NPC). Type one" in refusal


def test_orders_for_a_name_that_two_have_had_wait_for_the_gm():
    game = Direct()
    page = game.load(LIFT)
    game.act(ANN, Rename("Zed"))
    game.attempt(BOB, Rename("Ann"))
    game.act(DEE, Join("Ann"))
    sent = game.act(GWEN, SendAllOrders(page.ref, page.orders))
    assert {o.text.text for _, o in told(sent, SecretOrders)} == {"Protect Otis.", "Frame {rival}."}
    shown = str(payload(game.act(GWEN, TurnTo(page.ref, page.here.key)).reply))
    assert "“Ann” may mean somebody else" in shown
    assert "Send the orders for “Ann” to Zed-R-ZAP-1" in shown
    zed, ann, key = game.character("Zed"), game.character("Ann"), name_key("Ann")
    ((reader, orders),) = told(game.act(GWEN, SendLateOrders(page.ref, zed.id, key)), SecretOrders)
    assert (reader, orders.text.text) == (zed.seat, "You are the mole.")
    assert "settled already" in game.refusal_of(GWEN, SendLateOrders(page.ref, ann.id, key))

    for player, name in ((ANN, "Xa"), (BOB, "Xb"), (DEE, "Xd")):
        game.act(player, Rename(name))
    screen = str(payload(game.act(GWEN, ShowScreen()).reply))
    assert screen.count("orders against") == screen.count("orders against X") == 1


def test_a_bare_name_that_a_numbered_npc_or_a_whisperer_shares_is_asked_about():
    game = Direct()
    page = game.load(LIFT)
    game.act(DEE, Join("Belle"))
    game.act(GWEN, BeginScene(page.ref, page.here.key, page.scene.seen))
    assert "Belle 1 (NPC)" in game.refusal_of(GWEN, Give("Belle", "Bomb"))
    for name in ("Belle (player)", "Belle (NPC)", "Belle 1"):
        assert game.refusal_of(GWEN, Give(name, "Bomb")) is None
    assert game.refusal_of(ANN, PassNote("Belle", text="Hello")) is None
    game.act(GWEN, Say("psst", "Belle", "Ann"))
    assert "Say which" in game.refusal_of(ANN, PassNote("Belle", text="I will do it"))


def test_orders_for_a_name_that_was_taken_by_renaming_wait_for_the_gm():
    game = Direct()
    page = game.load(LIFT + "Dee: Trust nobody.\n")
    game.act(BOB, Rename("Dee"))
    assert "Trust" not in str(told(game.act(GWEN, SendAllOrders(page.ref, page.orders)), Letter))
    sent = game.act(GWEN, SendLateOrders(page.ref, game.character("Dee").id, name_key("Dee")))
    assert "Trust" in str(told(sent, Letter))
