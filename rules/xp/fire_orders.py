"""One tap for all the NPCs of a round: All fire, and Same again."""

from collections import Counter

from msgspec.structs import replace

from rules.base.action import Action
from rules.base.replies import Offer, Refusal, Reply
from rules.kernel import cast, groups
from rules.kernel.turn import Turn
from rules.scenes import aiming, parties, rounds
from rules.scenes.conflict import AttackForm
from rules.xp import attacks, firefight, group_rolls
from rules.xp.hazards import Hazard
from rules.xp.rolling import RollForm
from rules.xp.state import Attempt, Troubleshooter

_MOST_GROUP_BUTTONS = 4


def _npcs(turn: Turn) -> list[Troubleshooter]:
    return [c for c in turn.characters(Troubleshooter) if not c.seat]


class FireOrder(Action, frozen=True):
    """It leaves hidden NPCs out unless it names them, and those with an action as they are."""

    system = "xp"
    round: str
    who: str = ""

    def called(self, turn: Turn) -> list[Troubleshooter]:
        rounds.declaring(turn, self.round)
        if self.who:
            return cast.find_many(turn, self.who, Troubleshooter, in_sight=True)
        return [c for c in _npcs(turn) if not c.hidden]

    def sort_out(
        self, turn: Turn, npcs: list[Troubleshooter], attacking: list[Troubleshooter]
    ) -> tuple[list[Troubleshooter], aiming.Skipped]:
        busy = firefight.acting(turn)
        able, skipped = group_rolls.sort_out(turn, [c for c in npcs if c.id not in busy], attacking)
        return able, {**skipped, "have an action": [c for c in npcs if c.id in busy]}


class _TargetDealer:
    """Deals out the players in each place, so that the fire is spread evenly."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._dealt: Counter[str] = Counter()

    def next_for(self, npc: Troubleshooter) -> Troubleshooter:
        team = aiming.team_near(self._turn, [npc], Troubleshooter)
        if not team:
            raise Refusal("No player's character is alive and here to be shot at.")
        party = parties.party_of(self._turn, npc.id)
        place = party.ref if party else ""
        self._dealt[place] += 1
        return aiming.spread(team, self._dealt[place] - 1)


class AllFire(FireOrder, frozen=True):
    def apply(self, turn: Turn) -> Reply:
        npcs, line = self.called(turn), _TargetDealer(turn)
        able, skipped = self.sort_out(turn, npcs, npcs)
        attempts = [attacks.aimed(turn, npc, line.next_for(npc), "") for npc in able]
        return group_rolls.launch(turn, attempts, skipped, secret=False)


class SameAgain(FireOrder, frozen=True):
    """Each does what it last did in this scene. One whose target has gone takes another."""

    def apply(self, turn: Turn) -> Reply:
        npcs, line = [c for c in self.called(turn) if c.last], _TargetDealer(turn)
        spent: list[Troubleshooter] = [c for c in npcs if not _still_has_it(c)]
        npcs = [c for c in npcs if c not in spent]
        able, skipped = self.sort_out(turn, npcs, [c for c in npcs if c.last and c.last.strike])
        attempts = [_again(turn, npc, line) for npc in able]
        return group_rolls.launch(
            turn, attempts, {**skipped, "weapon gone": [*spent]}, secret=False
        )


def _still_has_it(npc: Troubleshooter) -> bool:
    item = npc.last.item if npc.last else None
    return item is None or any(held.name == item.name for held in npc.gear)


def _again(turn: Turn, npc: Troubleshooter, line: _TargetDealer) -> Attempt:
    assert npc.last
    attempt = replace(npc.last, who=npc.who, hits=npc.hits, bids=(), modifier=0)
    if attempt.strike is None:
        return attempt
    now = (turn.play.characters.get(who.id) for who in attempt.strike.targets)
    able = [c for c in now if c and not (c.dead or c.left or c.away)]
    party = parties.party_of(turn, npc.id)
    near = [c for c in able if parties.party_of(turn, c.id) == party]
    has_company = any(
        c.present and parties.party_of(turn, c.id) == party for c in cast.team(turn, Troubleshooter)
    )
    first, *others = [c.who for c in (near if has_company else able) or [line.next_for(npc)]]
    return replace(attempt, strike=replace(attempt.strike, target=first, others=tuple(others)))


def npc_offers(turn: Turn) -> list[Offer]:
    ref, npcs = rounds.open_ref(turn), [c for c in _npcs(turn) if not c.unable]
    offers = []
    if ref and any(not c.hidden for c in npcs):
        offers.append(Offer("All fire", AllFire(ref)))
    if ref and any(c.last and not c.hidden for c in npcs):
        offers.append(Offer("Same again", SameAgain(ref)))
    bands = [groups.in_sight(group) for group in groups.gathered(npcs)] if ref else []
    for band in [b for b in bands if len(b) > 1 and (bands[1:] or b[0].hidden)][
        :_MOST_GROUP_BUTTONS
    ]:
        label = f"Fire: {groups.title(band)}{' (hidden)' if band[0].hidden else ''}"
        offers.append(Offer(label, AllFire(ref, groups.reference(band))))
    return [*offers, Offer("Hazard…", Hazard(round=ref))]


def group_moves(actor: str) -> list[Offer]:
    return [Offer("Attack", AttackForm(actor)), Offer("Roll", RollForm(actor))]
