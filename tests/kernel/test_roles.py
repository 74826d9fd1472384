"""The defaults of a system's roles, through the 214 System, which keeps them."""

from rules.characters.clones import CloneDecision, Death
from rules.characters.editing import Impose, PublicChange
from rules.scenes.acting import Act
from rules.scenes.rounds import OpenRound, RoundCard, SealBid
from rules.things.handling import ShowKit
from tests.direct import ANN, GWEN
from tests.played import system214


def test_a_fall_can_be_overruled_once():
    game = system214()
    game.refuses(GWEN, Impose("Ann", "Okay"), "is Okay already")
    game.gm(Impose("Ann", "Fallen"))
    assert (game["Ann"].dead, game.last(Death).cause) == (True, "Fallen")
    game.refuses(GWEN, Impose("Ann", "Fallen"), "is Fallen already")
    game.gm(Impose("Ann", "Okay"))
    assert game["Ann"].dead is False
    assert game.last(PublicChange) == PublicChange(game["Ann"].who, "condition", "Okay")
    assert game.last(CloneDecision).settled == "You overruled this fall."
    assert game.dossier("Ann") == ["death", "revived"]


def test_gear_and_a_note_follow_the_systems_moves_and_name_whom_the_gm_acts_for():
    game = system214()
    for caller, actor in ((ANN, ""), (GWEN, game["Ann"].id)):
        offers = game.act(caller, Act(actor)).reply.offers
        gear, note = [offer for offer in offers if offer.label != "Story so far"][-2:]
        assert (gear.label, gear.action) == ("Gear", ShowKit(actor))
        assert (note.label, note.action.actor) == ("Note", actor)


def test_a_round_takes_no_bids():
    game = system214()
    game.gm(OpenRound())
    card = game.last(RoundCard)
    assert not card.bids
    game.refuses(ANN, SealBid(card.ref), "This game plays The 214 System. It has no skills")
