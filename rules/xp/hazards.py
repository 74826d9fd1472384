"""The GM attacking as a steam vent or a falling ceiling: a name and a code, and no NPC."""

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Form, PickField, Receipt, Refusal, Reply, TextField
from rules.characters import naming
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.reading.codes import looks_like_code
from rules.reading.names import candidates, closest, within
from rules.reading.pack_file.meaning import named_weapon
from rules.scenes import aiming, parties, rounds
from rules.scenes.conflict import Attack
from rules.xp import firefight, group_rolls, rolling
from rules.xp.state import Attempt, OpenRoll, Strike, Troubleshooter

_UNNAMED = "A hazard"


def meant_by(turn: Turn, order: Attack) -> "Hazard | None":
    """The hazard, if the GM's `/attack` has a weapon and its actor is not near anyone's name."""
    if not (turn.is_gm and order.weapon):
        return None
    if order.actor:
        if not any(map(str.isdigit, order.weapon)) or _could_be_someone(turn, order.actor):
            return None
    elif cast.own(turn, Character):
        return None
    group_rolls.refuse_spend(order.spend)
    return Hazard(order.target, order.actor, order.weapon, secret=order.secret, round=order.round)


def _could_be_someone(turn: Turn, typed: str) -> bool:
    if cast.is_several(turn, typed) or cast.is_reference(typed):
        return True
    known = cast.known(turn, Character)
    names = [name for c in known for name in (c.name, str(c), cast.told_apart(c))]
    name = naming.split_full_name(typed)[0]
    return bool(candidates(name, names, lambda each: [each]) or closest(name, names))


def _under_way(turn: Turn) -> list[Attempt]:
    rolling_now = [a for roll in turn.open_items(OpenRoll).values() for a in roll.attempts]
    return [*rolling_now, *(firefight.hazards(turn) if turn.play.round else ())]


def _is_the_same(hazard: Attempt, other: Attempt) -> bool:
    return (hazard.who.name, hazard.strike) == (other.who.name, other.strike)


class Hazard(Action, frozen=True):
    """One roll against everyone named. Each subtracts their own armour."""

    system = "xp"
    target: str = ""
    name: str = ""
    code: str = ""
    rank: int | None = None
    secret: bool = False
    round: str = ""

    def apply(self, turn: Turn) -> Reply:
        round_ = rounds.declaring(turn, self.round)
        if not self.code.strip():
            return self._form(turn)
        listed_as, weapon = named_weapon(turn.pack, self.code)
        name = self.name or (_UNNAMED if looks_like_code(self.code) else listed_as)
        usual = turn.pack.house.npc_skills
        rank = within(usual if self.rank is None else self.rank, 0, limits.RANK, "A rank")
        # It rolls as a character would, but never joins the game.
        hazard = Troubleshooter(
            id=turn.new_ref(),
            name=naming.checked_form(name, limits.TITLE),
            power=0, base_power=0, access=0, base_access=0, skills={},
        )  # fmt: skip
        turn.words(hazard.name)
        first, *others = self._victims(turn, hazard)
        strike = Strike(first.who, "hazard", weapon.code, weapon.type, tuple(c.who for c in others))
        attempt = Attempt(hazard.who, "Rank", strike=strike, hazard=rank)
        if any(_is_the_same(attempt, other) for other in _under_way(turn)):
            raise Refusal(f"{hazard} is on its way already. For a second one, use another name.")
        if round_ is None:
            reply = rolling.launch(turn, hazard, [attempt], 0, secret=self.secret)
            assert isinstance(reply, Receipt)
            return Receipt(f"{hazard}, a {reply.text}")
        if len(firefight.hazards(turn)) >= limits.HAZARDS_IN_A_ROUND:
            raise Refusal(f"A round has at most {limits.HAZARDS_IN_A_ROUND} hazards.")
        done = firefight.declare(turn, hazard, attempt, 0, secret=self.secret)
        return Receipt(f"{done}: {hazard}, a {rolling.described(attempt)}.")

    def _victims(self, turn: Turn, hazard: Troubleshooter) -> list[Troubleshooter]:
        """In a party's thread, everyone means that party."""
        party = parties.callers_party(turn)
        beside = [c for c in cast.team(turn, Troubleshooter) if party and c.id in party.members]
        if cast.means_team(turn, self.target) and (here := [c for c in beside if c.present]):
            return here
        return aiming.victims(turn, self.target, [hazard], Troubleshooter)

    def _form(self, turn: Turn) -> Form:
        living = [c for c in cast.known(turn, Character) if not c.dead]
        team, npcs = [c for c in living if c.seat], [c for c in living if not c.seat]
        if not living:
            raise Refusal("There is nobody here yet.")
        offered = (*cast.choices(team), *cast.group_choices(npcs), *cast.choices(npcs))
        usual = f"It hits on a d20 at or under this. Blank: {turn.pack.house.npc_skills}"
        fields = (
            TextField("name", "What is it?", limits.TITLE, hint="Such as Steam vent"),
            TextField("code", "Its code", limits.TITLE, required=True, hint="Such as S3K impact"),
            PickField("target", "Who is caught?", offered, many=True),
            TextField("rank", "Rank", 2, hint=usual),
        )
        return Form("Hazard", self, fields)
