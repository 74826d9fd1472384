"""Acting by buttons alone."""

from rules.base import limits
from rules.base.action import Action, Role
from rules.base.replies import Offer, Receipt, Reply
from rules.kernel import cast, groups
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.scenes.story import ShowStory


class Act(Action, frozen=True):
    """The menu of what a character can do. The GM is first asked which character."""

    role = Role.SEATED
    actor: str = ""

    def apply(self, turn: Turn) -> Reply:
        if turn.is_gm and not self.actor:
            npcs = [c for c in cast.known(turn, Character) if not c.seat]
            usable = [c for c in [*cast.played_by_gm(turn, Character), *npcs] if not c.unable]
            if len(usable) > 1 or not cast.own(turn, Character):
                nobody = "You play nobody yet. /character npc makes someone to act as."
                offers = (*_actors(usable), *turn.system.npc_offers(turn))
                return Receipt("Who acts?" if usable else nobody, offers)
        if turn.is_gm and cast.is_several(turn, self.actor):
            group = cast.find_many(turn, self.actor, Character)
            singly = [Offer(str(c), Act(c.id), in_place=True) for c in group if not c.unable]
            return Receipt(
                f"What do {groups.title(groups.in_sight(group))} do? Or choose one of them.",
                (*turn.system.group_moves(self.actor), *singly[: limits.OFFERS]),
            )
        character = cast.acting(turn, self.actor, Character)
        moves = [*turn.system.moves(turn, character), *turn.system.other_moves(turn, character)]
        story = [] if turn.is_gm else [Offer("Story so far", ShowStory())]
        return Receipt(f"What does {character} do?", (*moves, *story))


def _actors(usable: list[Character]) -> list[Offer]:
    return [
        Offer(groups.label(group), Act(groups.reference(group)), in_place=True)
        for group in groups.gathered(usable)[: limits.OFFERS]
    ]
