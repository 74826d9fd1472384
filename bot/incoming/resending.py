"""The button that tries a refused picture or file again."""

from bot.errands import SendFilesAgain
from bot.incoming.visit import Visit
from bot.outgoing.delivery import Delivery
from bot.store.commit import has_reader
from bot.store.outbox import Lane
from rules.admin.undelivered import TableUnreachable
from rules.base.replies import Receipt, Refusal, Reply
from rules.views.mail import ShowWholeGmCard


async def send_files_again(delivery: Delivery, visit: Visit) -> Reply:
    assert isinstance(visit.action, SendFilesAgain)
    report = await visit.act(ShowWholeGmCard(visit.action.report))  # Only the GM may look it up.
    lacking = report.lacking if isinstance(report, TableUnreachable) else ()
    game = visit.game
    assert game
    cards = [(Lane(game.id, to), card) for to, card in lacking if has_reader(game, to)]
    if lacking and not cards:
        raise Refusal("Whoever it was for is no longer in this game.")
    if not await delivery.send_files_again(cards):
        raise Refusal("That has been sent again already, or was undone.")
    return Receipt("It is on its way. I will tell you if it fails again.", fleeting=True)
