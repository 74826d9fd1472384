"""Closing a mission: the verdicts are announced and carried out, and every secret is kept."""

from msgspec.structs import replace

from rules.base.action import Action
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.base.text import counted
from rules.base.values import Clearance, Who
from rules.characters.awards import Awarded
from rules.debriefing.verdicts import clearance_after, fingerprint, verdict_list
from rules.forms import form_state
from rules.kernel import cast, clocks
from rules.kernel.beats import Beat
from rules.kernel.campaign import Campaign, Judgement, Measure, PublicVerdict
from rules.kernel.character import Character
from rules.kernel.events import Mark, MarkKind, TableEvent
from rules.kernel.turn import Turn
from rules.missions.legacy.drafts import Mission
from rules.missions.play.generating import DraftMission
from rules.missions.play.loading import BringBack, put_away, take_out_again
from rules.reading.names import listed, quoted
from rules.scenes import places
from rules.seats.seats import discard

_FILED_AS: dict[Measure, MarkKind] = {
    "commend": "commended",
    "reprimand": "reprimand",
    "promote": "promoted",
    "demote": "demoted",
}
"""A termination is not listed, because `System.terminate` files it."""


class MissionClosed(TableEvent, frozen=True):
    number: int

    @property
    def beat(self) -> Beat:
        return Beat("closed", number=self.number)


class VerdictAnnounced(TableEvent, frozen=True):
    who: Who
    sentence: PublicVerdict
    fined_in: str
    clearance: Clearance
    """After the verdict."""

    @property
    def beat(self) -> Beat:
        return Beat(
            "verdict",
            (self.who,),
            detail=self.fined_in,
            sentence=self.sentence,
            clearance=self.clearance,
        )


def _still_possible(character: Character, measure: Measure) -> bool:
    if measure == "terminate":
        return not character.dead
    return clearance_after(character, (measure,)) is not None


def _fine(turn: Turn, character: Character, fine: int) -> int:
    """Charge it, and give the sum to announce, which must not show a secret balance."""
    pool = turn.system.FINED_IN
    change, balance = turn.system.pay(turn, character, pool, -fine)
    if turn.system.PUBLIC_POOLS:
        return -change
    turn.whisper(character.seat, Awarded(pool, change, balance))
    return fine


def _carry_out(turn: Turn, character: Character, verdict: Judgement) -> PublicVerdict:
    """Apply every measure except termination. Gives those that were still possible."""
    who, asked, pool = character.who, verdict.sentence, turn.system.FINED_IN
    measures = tuple(m for m in asked.measures if _still_possible(character, m))
    done = replace(asked, measures=measures, fine=asked.fine and _fine(turn, character, asked.fine))
    clearance = clearance_after(character, measures) or character.clearance
    turn.change(character, clearance=clearance)
    turn.announce(VerdictAnnounced(who, done, pool, clearance))
    turn.file(Mark("verdict", who, f"mission {turn.play.campaign.closed + 1}", done.remarks))
    if verdict.orders:
        turn.file(Mark("orders", who, verdict.orders))
    for measure in measures:
        if kind := _FILED_AS.get(measure):
            turn.file(
                Mark(kind, who, f"to {clearance}" if measure in ("promote", "demote") else "")
            )
    if done.fine:
        turn.file(Mark("fined", who, f"{done.fine:,} {pool}"))
    return done


def _announce_verdicts(turn: Turn) -> list[str]:
    """Carry them out. Gives a warning for the GM if any could not be."""
    verdicts, team = turn.play.campaign.verdicts, cast.team(turn, Character)
    done = {c.id: _carry_out(turn, c, verdicts[c.id]) for c in team if c.id in verdicts}
    for key, sentence in done.items():
        if "terminate" in sentence.measures:
            turn.system.terminate(turn, turn.play.characters[key])
    changed = [c for c in team if c.id in done and done[c.id] != verdicts[c.id].sentence]
    return [
        *([f"Not all could still be done to {listed(changed)}: see the channel."] * bool(changed)),
        *(["A verdict on someone who has left was dropped."] * (len(done) < len(verdicts))),
    ]


def _clear_npcs_and_reports(turn: Turn) -> None:
    npcs = [c for c in turn.play.characters.values() if not c.seat]
    for npc in npcs:
        discard(turn, npc)
    turn.file(Mark("closed", dismissed=tuple(npc.id for npc in npcs if not npc.hidden)))
    for seat in turn.game.seats.values():
        if seat.reporting:
            turn.put_seat(replace(seat, reporting=None))


class CloseMission(Action, frozen=True):
    seen: str = ""
    """The `fingerprint` of the verdicts that the GM has read. Without it they are shown them."""

    def apply(self, turn: Turn) -> Reply:
        if self.seen != fingerprint(turn):
            if self.seen:
                again = Offer("See the verdicts", CloseMission())
                raise Refusal(
                    "That mission is closed, or its verdicts or team have changed.", again
                )
            return verdict_list(turn)
        if turn.play.round:
            raise Refusal("A round is under way. Finish or cancel it, then close the mission.")
        number = turn.play.campaign.closed + 1
        places.reunite(turn)
        remarks = turn.system.hand_back(turn)  # While its NPCs are here, and before any fine.
        turn.announce(MissionClosed(number))
        remarks += _announce_verdicts(turn)
        _clear_npcs_and_reports(turn)
        forms = tuple(form_state.close(turn, form).ref for form in form_state.outstanding(turn))
        mission = turn.shelf.current.ref if turn.shelf.current else turn.game.mission
        closed_at = turn.game.entries + len(turn.entries)
        stopped = clocks.stop_all(turn)
        campaign = Campaign(closed=number, closed_at=closed_at, mission=mission, forms=forms)
        turn.set_play(campaign=replace(campaign, clocks=tuple(each.ref for each in stopped)))
        turn.did("the closing of the mission")
        text = " ".join([f"Mission {number} is closed, and its secrets are kept.", *remarks])
        text += clocks.stopping(stopped)
        turn.set_game(mission=None)
        run = put_away(turn)
        back = [Offer(f"Bring back {run.title}", BringBack(run.key))] if run else []
        return Receipt(text, (Offer("Next mission", DraftMission()), *back))


def reopen(turn: Turn, undone: Campaign) -> list[str]:
    """If an undo has taken back a closing, open what `Play` does not hold. Gives any warning."""
    if undone.closed == turn.play.campaign.closed:
        return []
    for ref in undone.forms:
        form_state.reopen(turn, turn.recall_report(ref, form_state.Collation))
    return _resume_clocks(turn, undone) + _take_mission_out(turn, undone)


def _resume_clocks(turn: Turn, undone: Campaign) -> list[str]:
    kept = [clock for clock in turn.game.clocks if clock.ref in undone.clocks]
    for clock in kept:
        if clock.state == "stopped":
            clocks.resume(turn, clock)
    lost = len(undone.clocks) - len(kept)
    return [f"You have since started others in place of {counted(lost, 'clock')}."] if lost else []


def _take_mission_out(turn: Turn, undone: Campaign) -> list[str]:
    if undone.mission is None:
        return []
    since = turn.shelf.current
    take_out_again(turn, undone.mission)
    run = turn.shelf.current
    if run is None and (draft := turn.find_report(undone.mission, Mission)):
        turn.set_game(mission=draft.ref)
        turn.report(replace(draft, over=False), draft.ref)
    elif since and run and since.ref != undone.mission:
        if run == since:
            return [f"The mission stays {quoted(run.title)}, which you have loaded since."]
        return [f"{quoted(since.title)} is put away. The page card's menu can bring it back."]
    return []
