"""A reminder goes with the form that it is about."""

from rules.forms.collating import RemindOfForm
from rules.forms.sending import SendForm
from rules.seats.joining import Join
from rules.seats.leaving import Remove
from rules.views.mail import Inbox
from tests.direct import CY, GWEN, Direct, payload
from tests.secrecy.plots import button


def test_a_new_character_is_not_reminded_of_the_old_ones_form():
    game = Direct()
    game.act(GWEN, button(RemindOfForm)(game.act(GWEN, SendForm("Peer review"))))
    game.act(GWEN, Remove("Cy"))
    game.act(CY, Join(anew=True))
    inbox = str(payload(game.act(CY, Inbox()).reply))
    assert "is no longer due" in inbox
    assert "FillForm" not in inbox
