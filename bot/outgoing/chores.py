"""Putting a ✅ on a typed message, and deleting a message that another has replaced."""

from functools import partial

from bot.base import faults
from bot.components import NO_PINGS
from bot.outgoing.calls import attempt, message_at
from bot.outgoing.courier import Courier
from bot.outgoing.outcomes import Failed, Failure, NextStep
from bot.store import chores
from bot.store.chores import CHECK_MARK
from bot.store.database import Database
from bot.store.outbox import Lane, Posted

_NO_REMEDY = (Failure.TEMPORARY, Failure.START_OVER, Failure.NO_CHANNEL, Failure.FORBIDDEN)


async def do_next(database: Database, courier: Courier, lane: Lane) -> NextStep:
    owed = await database.read(partial(chores.next_owed, lane=lane))
    if owed is None:
        return NextStep.HOLD
    if lane.audience.startswith(CHECK_MARK):
        doing, mishap = "mark a typed message", await _mark(courier, lane, owed)
    else:
        doing, mishap = "delete a message", await courier.withdraw(lane, owed)
    if mishap and mishap.kind is not Failure.START_OVER:
        faults.log.warning("Could not %s of game %s: %s.", doing, lane.game, mishap.detail)
        if mishap.kind is Failure.TEMPORARY:
            return NextStep.RETRY
    await database.write(partial(chores.note_done, lane=lane, to=owed))
    return NextStep.COMPLETE


async def _mark(courier: Courier, lane: Lane, typed: Posted) -> Failed | None:
    """Discord does not document reactions in a DM, so a reply stands in for a refused one."""
    message = message_at(courier.client, typed)
    mishap = await attempt(message.add_reaction(CHECK_MARK), lane)
    if mishap is None or mishap.kind in _NO_REMEDY:
        return mishap
    reply = message.channel.send(
        f"{CHECK_MARK} Sent.",
        reference=message.to_reference(fail_if_not_exists=False),
        nonce=typed.message,
        silent=True,
        allowed_mentions=NO_PINGS,
    )
    result = await attempt(reply, lane)
    courier.attention.views[typed.channel].cover()
    return result if isinstance(result, Failed) else None
