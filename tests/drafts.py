"""The first release's short draft. No command makes one now, but stored games hold them."""

from msgspec.structs import replace

import rules.catalogue  # noqa: F401 - complete before the action below exists, so it lacks it
from rules.base.action import Action
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.turn import Caller
from rules.missions.legacy.drafts import PARTS, Mission, drawn_orders, drawn_part
from rules.missions.play import loading


class ReleasedDraft(Action, frozen=True):
    def apply(self, turn):
        mission = Mission(turn.new_ref(), {}, "", ())
        for part in PARTS:
            mission = drawn_part(turn, mission, part)
        mission = replace(mission, orders=tuple(drawn_orders(turn, cast.team(turn, Character))))
        loading.put_away(turn)
        turn.set_game(mission=mission.ref)
        turn.report(mission, mission.ref)
        return mission


async def released_draft(table):
    """Its card, as `/mission` shows it."""
    gm = Caller(table.gm.member.id, table.gm.name)
    await table.room.bot.pipeline.act((await table.game()).id, gm, ReleasedDraft())
    return await table.gm.do("mission")
