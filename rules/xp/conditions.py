"""What harm and punishment do to a Troubleshooter, and how the effects wear off."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action, PlayerAction
from rules.base.replies import Receipt, Refusal, Reply
from rules.base.values import Who, Words
from rules.characters import clones, group_notices
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import GmEvent, Mark, TableEvent
from rules.kernel.turn import Turn
from rules.reading.codes import STEPS, Step, Track
from rules.xp.ladder import (
    BRAINSCRUB,
    CENSURE,
    DOWN,
    ERASURE,
    KILLED,
    MAIMED,
    MEDICATION,
    OKAY,
    SNAFUED,
    TERMINATION,
    WOUNDED,
)
from rules.xp.sheets import as_troubleshooter
from rules.xp.state import Ban, Troubleshooter

_EFFECTS: dict[tuple[Track, int], tuple[Ban, ...]] = {
    ("harm", SNAFUED): ("attack this round",),
    ("harm", WOUNDED): ("attack this round", "spend this round"),
    ("harm", MAIMED): ("attack this round", "spend this scene"),
    ("harm", DOWN): ("attack this round", "spend this scene"),
    ("treason", CENSURE): ("spend this round",),
    ("treason", MEDICATION): ("spend this scene",),
    ("treason", BRAINSCRUB): ("spend this scene", "accuse this scene"),
}
_ROUND_LONG: tuple[Ban, ...] = ("attack this round", "spend this round")
_HEAL, _PARDON, _RESTORE = "Heal", "Pardon", "Restore drain"


class ConditionSet(TableEvent, frozen=True):
    who: Who
    track: Track
    step: Step
    unchanged: bool = False
    """They were hit, but had this or worse already."""
    others: tuple[Who, ...] = ()
    reason: Words | None = None


class Recovered(TableEvent, frozen=True):
    who: Who


class DownDecision(GmEvent, frozen=True):
    brief = True
    who: Who
    settled: bool = False
    gone: bool = False

    @property
    def waiting(self) -> bool:
        return not self.settled

    def overtaken(self, turn: Turn) -> GmEvent | None:
        character = turn.same_clone(self.who, Troubleshooter)
        return (
            None
            if self.settled or (character and character.unable)
            else replace(self, settled=True, gone=character is None)
        )


def hit(character: Troubleshooter, track: Track, step: int) -> Troubleshooter:
    """Injuries do not add up: the worse stays. A lesser hit still renews its own effect."""
    if step == OKAY:
        return character
    effects = _EFFECTS.get((track, step), ())
    return replace(
        character,
        bans=tuple(dict.fromkeys((*character.bans, *effects))),
        ban_causes={**character.ban_causes, **dict.fromkeys(effects, STEPS[track][step])},
        hits=character.hits + 1,
        **{track: max(getattr(character, track), step)},
    )


def inflict(turn: Turn, hits: Iterable[tuple[Who, Track, int]]) -> None:
    """Hits that land together. However many are lethal, a target loses one clone."""
    before: dict[str, Troubleshooter] = {}
    for who, track, step in hits:
        if target := turn.same_clone(who, Troubleshooter):
            before.setdefault(target.id, target)
            turn.put(hit(target, track, step))
            if track == "treason" and step:
                turn.file(Mark("punished", who, STEPS[track][min(step, TERMINATION)]))
    for old in before.values():
        _follow_up(turn, as_troubleshooter(turn.play.characters[old.id]), old)


def _follow_up(turn: Turn, c: Troubleshooter, old: Troubleshooter) -> None:
    if c.treason == ERASURE:
        clones.kill(turn, turn.change(c, treason=TERMINATION), "Erasure")
    elif c.harm >= KILLED:
        clones.kill(turn, c, "Killed" if c.harm == KILLED else "Vaporized")
    elif c.treason == TERMINATION:
        clones.kill(turn, c, "Termination")
    elif c.harm == DOWN and old.harm != DOWN:
        turn.report(DownDecision(c.who))


def shaken(character: Troubleshooter) -> bool:
    return character.harm == SNAFUED or any(ban in _ROUND_LONG for ban in character.bans)


def wear_off(turn: Turn, character: Troubleshooter, *, scene: bool = False) -> None:
    """End the round-long effects, or at a new scene all of them. Snafued goes with its effect."""
    if not character.dead and (shaken(character) or (scene and character.bans)):
        turn.change(
            character,
            bans=() if scene else tuple(ban for ban in character.bans if ban not in _ROUND_LONG),
            harm=OKAY if character.harm == SNAFUED else character.harm,
        )


def begin_scene(turn: Turn) -> int:
    house = turn.pack.house
    ration = house.ration if turn.settings.ration is None else turn.settings.ration
    for c in turn.characters(Troubleshooter):
        wear_off(turn, c, scene=True)
        turn.change(
            c,
            last=None,
            perversity=min(limits.POINTS, c.perversity + ration) if c.seat else 0,
            power=min(c.base_power, c.power + house.drain_recovery),
            access=min(c.base_access, c.access + house.drain_recovery),
        )
    return ration


def refresh_clone(turn: Turn, character: Character) -> None:
    turn.change(character, harm=OKAY, treason=OKAY, bans=())


def erase(turn: Turn, character: Character) -> None:
    turn.change(character, treason=ERASURE)


def conditions() -> list[str]:
    return [*STEPS["harm"], *STEPS["treason"][1:], _HEAL, _PARDON, _RESTORE]


def impose(turn: Turn, character: Character, condition: str) -> None:
    """Set a condition. Unlike a hit, this can also make it better."""
    c = as_troubleshooter(turn.play.characters[character.id])
    if condition == _RESTORE:
        turn.change(c, power=c.base_power, access=c.base_access)
        return
    track: Track = "treason" if condition in (_PARDON, *STEPS["treason"][1:]) else "harm"
    step = STEPS[track].index(condition) if condition in STEPS[track] else OKAY
    if c.dead and step >= KILLED:
        raise Refusal(f"{c} is already dead. /character clone brings the next clone.")
    if step < getattr(c, track):
        c = _lift(turn, c, track)
    show_ruling(turn, c, track, step)
    inflict(turn, [(c.who, track, step)])


def show_ruling(turn: Turn, character: Troubleshooter, track: Track, step: int) -> None:
    """Announce the new condition, unless it is lethal: `clones.kill` announces a death."""
    had = getattr(character, track)
    if step < KILLED:
        shown = ConditionSet(character.who, track, max(step, had), unchanged=had > step)
        group_notices.announce(turn, character, shown)


def _lift(turn: Turn, c: Troubleshooter, track: Track) -> Troubleshooter:
    """Clear one track, with the bans that the other does not account for."""
    other: Track = "treason" if track == "harm" else "harm"
    kept = {ban for step in range(getattr(c, other) + 1) for ban in _EFFECTS.get((other, step), ())}
    revived = c.dead and getattr(c, other) < KILLED
    if revived:
        clones.overrule(turn, c, "You overruled this death.")
    bans = tuple(ban for ban in c.bans if ban in kept)
    causes = {ban: cause for ban, cause in c.ban_causes.items() if cause not in STEPS[track]}
    return turn.change(
        c, bans=bans, ban_causes=causes, dead=c.dead and not revived, **{track: OKAY}
    )


class SettleDown(Action, frozen=True):
    """The GM's Heal and Finish off. Their card shows the result."""

    system = "xp"
    who: str
    clone: int
    finish: bool

    def apply(self, turn: Turn) -> None:
        c = cast.find(turn, self.who, Troubleshooter)
        if c.clone != self.clone or c.unable != "Down":
            raise Refusal(f"{c} is no longer Down.")
        impose(turn, c, "Killed" if self.finish else _HEAL)
        turn.did("a ruling on", c.who)


class Recover(PlayerAction, frozen=True):
    may_repeat = True
    system = "xp"
    actor: str = ""

    def apply(self, turn: Turn) -> Reply:
        c = cast.acting(turn, self.actor, Troubleshooter)
        if turn.play.round and not turn.is_gm:
            raise Refusal("During a round, the effect wears off when the round is published.")
        if not shaken(c):
            raise Refusal(f"{c} has nothing to recover from that a moment's rest would mend.")
        wear_off(turn, c)
        turn.did("the recovery of", c.who)
        turn.announce_about(c, Recovered(c.who))
        return Receipt(f"{c} takes a moment to recover.", fleeting=True)
