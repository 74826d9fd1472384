"""Concealing, planting and stealing. Nothing moves until the GM says so."""

from typing import Literal

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action, Aim, PlayerAction
from rules.base.replies import Form, Offer, Option, PickField, Receipt, Refusal, Reply, options
from rules.base.values import Ref, Value, Who, Words
from rules.kernel import cast, kit
from rules.kernel.character import Character
from rules.kernel.dice import pick
from rules.kernel.events import GmEvent, Mark, MarkKind, PlayerEvent
from rules.kernel.kit import Item, Pile
from rules.kernel.turn import Turn
from rules.reading.names import quoted
from rules.scenes import crossings
from rules.things import carrying

Trick = Literal["conceal", "plant", "steal", "use"]
Ending = Literal["", "worked", "failed", "empty", "void"]

WHATEVER_THEY_HIDE = "*"
_FILED_AS = {"conceal": "Concealing", "plant": "Planting evidence", "steal": "Theft"}


class SleightRoll(Value, frozen=True):
    """The dice behind a sleight, in a system that rolls for one."""

    skill: str
    die: int
    threshold: int
    spent: int = 0
    tension: int | None = None
    witnessed: bool | None = None


class Sleight(GmEvent, frozen=True):
    ref: Ref
    trick: Trick
    who: Who
    lots: tuple[Item, ...]
    """What is to move. For `blind` theft it is all that the victim hid, until one is taken."""
    target: Who | None = None
    blind: bool = False
    roll: SleightRoll | None = None
    intent: Words | None = None
    ending: Ending = ""

    @property
    def waiting(self) -> bool:
        return not self.ending

    def overtaken(self, turn: Turn) -> GmEvent | None:
        removed = self.waiting and self.who.id not in turn.play.characters
        return replace(self, ending="void") if removed else None


class SleightAnswered(PlayerEvent, frozen=True):
    """Tells the player what the GM decided, and nothing of the die or of witnesses."""

    topic = "how their sleight went"
    trick: Trick
    ending: Ending
    thing: str = ""
    target: Who | None = None


def request(turn: Turn, sleight: Sleight) -> Receipt:
    crossings.mention(turn, [(sleight.who, sleight.target)], sleight.ref)
    turn.report(sleight, sleight.ref)
    turn.did("a sleight of hand by", sleight.who, sleight.trick)
    return Receipt("The GM has it, and will tell you whether it works. The table saw nothing.")


def _attempt(
    turn: Turn,
    trick: Trick,
    actor: Character,
    spend: int,
    lots: tuple[Item, ...],
    target: Character | None = None,
    *,
    blind: bool = False,
) -> Receipt:
    roll = turn.system.sleight_roll(turn, actor, trick, spend)
    other = target.who if target else None
    if roll:
        seen: MarkKind = "witnessed" if roll.witnessed else "unseen"
        kind: MarkKind = "unchecked" if roll.witnessed is None else seen
        thing = "" if blind else lots[0].name
        turn.file(Mark(kind, actor.who, _FILED_AS[trick], other=other, unpublished=thing))
    ref = turn.new_ref(actor.id)
    return request(turn, Sleight(ref, trick, actor.who, lots, other, blind, roll))


class ConcealItem(PlayerAction, frozen=True):
    actor: str = ""
    item: str = ""
    spend: int = 0

    def apply(self, turn: Turn) -> Reply:
        carrier = cast.acting(turn, self.actor, Character)
        shown = kit.open_piles(carrier.gear)
        if not self.item:
            what = carrying.item_field("Hide what?", shown, f"{carrier} has nothing in the open.")
            fields = (what, *turn.system.sleight_fields(turn, carrier))
            return Form("Conceal", ConcealItem(self.actor), fields)
        pile = carrying.chosen(carrier, self.item, shown)
        carrying.require_room(turn, carrier, replace(pile, concealed=True))
        return _attempt(turn, "conceal", carrier, self.spend, kit.lots_in(carrier.gear, pile))


class PlantItem(PlayerAction, frozen=True):
    aims = Aim("target", "tries to plant something on")
    actor: str = ""
    item: str = ""
    target: str = ""
    spend: int = 0

    def apply(self, turn: Turn) -> Reply:
        planter = cast.acting(turn, self.actor, Character)
        held = kit.piles(planter.gear)
        if not (self.item and self.target):
            hint = "If it works, they will not know that they carry it."
            fields = (
                carrying.item_field("Plant what?", held, f"{planter} has nothing to plant."),
                PickField("target", "On whom?", cast.targets(turn, planter), hint=hint),
                *turn.system.sleight_fields(turn, planter),
            )
            return Form("Plant", PlantItem(self.actor), fields)
        victim = cast.target(turn, self.target, planter, Character)
        item = kit.top(planter.gear, carrying.chosen(planter, self.item, held))
        return _attempt(turn, "plant", planter, self.spend, (item,), victim)


class StealItem(PlayerAction, frozen=True):
    """The dead can be robbed too."""

    aims = Aim("target", "tries to steal from")
    actor: str = ""
    target: str = ""
    item: str = ""
    spend: int = 0
    offset: int = 0

    def apply(self, turn: Turn) -> Reply:
        thief = cast.acting(turn, self.actor, Character)
        if not self.target:
            return self._whom(turn, thief)
        victim = cast.find(turn, self.target, Character)
        if victim.id == thief.id:
            raise Refusal("That is yours already. Choose someone else to steal from.")
        shown = [p for p in kit.open_piles(victim.gear) if victim.seat or not kit.is_only_a_code(p)]
        if not self.item:
            loot = (Option("Whatever they hide", WHATEVER_THEY_HIDE), *options(*kit.labels(shown)))
            hint = "If it works, you conceal it."
            what = PickField("item", "Take what?", loot, hint=hint, rest="A /note to the GM")
            fields = (what, *turn.system.sleight_fields(turn, thief))
            return Form(f"Steal from {victim}", StealItem(self.actor, victim.id), fields)
        if self.item == WHATEVER_THEY_HIDE:
            carrying.require_room(turn, thief, Pile("", concealed=True))
            hidden = tuple(lot for lot in victim.gear if lot.concealed)
            return _attempt(turn, "steal", thief, self.spend, hidden, victim, blind=True)
        name = kit.read_label(self.item)[0]
        pile = kit.find(victim.gear, Pile(name))
        if pile is None:
            raise Refusal(f"{victim} has no {quoted(name)} in sight now, so nothing was done.")
        carrying.require_room(turn, thief, Pile(name, concealed=True))
        return _attempt(turn, "steal", thief, self.spend, (kit.top(victim.gear, pile),), victim)

    def _whom(self, turn: Turn, thief: Character) -> Receipt:
        others = [c for c in cast.known(turn, Character) if c.id != thief.id]
        if turn.is_gm and not others:
            raise Refusal("There is nobody else here yet.")
        start = self.offset if self.offset < len(others) else 0
        end = start + limits.OFFERS
        offers = [Offer(str(c), StealItem(self.actor, c.id)) for c in others[start:end]]
        if len(others) > limits.OFFERS:
            offers.append(Offer("More", StealItem(self.actor, offset=end), in_place=True))
        if not turn.is_gm:
            offers.append(Offer(cast.UNLISTED.label, StealItem(self.actor, cast.UNLISTED.value)))
        return Receipt("Steal from whom?", tuple(offers))


class AnswerSleight(Action, frozen=True):
    """The GM's It works or It fails, which decides whatever the die said."""

    ref: str
    works: bool

    def apply(self, turn: Turn) -> Reply | None:
        sleight = turn.recall_report(self.ref, Sleight)
        if sleight.ending:
            raise Refusal("You have decided that already. /undo takes a decision back.")
        turn.did("the answer to", sleight.who, sleight.trick)
        if not self.works:
            _end(turn, replace(sleight, ending="failed"))
        elif obstacle := _obstacle(turn, sleight):
            _end(turn, replace(sleight, ending="void"))
            return Receipt(f"{obstacle}, so nothing moved. It cost {sleight.who} nothing.")
        else:
            _end(turn, _carried_out(turn, sleight))
        return None


def _obstacle(turn: Turn, sleight: Sleight) -> str:
    """What has changed since it was asked for, so that it can no longer happen."""
    if sleight.trick == "use":
        return ""
    actor = turn.same_clone(sleight.who, Character)
    if actor is None:
        return f"{sleight.who} has died or left"
    if target := sleight.target:
        victim = turn.play.characters.get(target.id)
        gone = victim is None or victim.left or victim.clone != target.clone
        if gone or (sleight.trick == "plant" and not turn.same_clone(target, Character)):
            return f"{target} has died or left"
    holder = _holder(turn, sleight)
    if not (sleight.blind or kit.find(holder.gear, sleight.lots[0])):
        return f"{holder} no longer has {quoted(str(kit.pile_of(sleight.lots)))}"
    return ""


def _holder(turn: Turn, sleight: Sleight) -> Character:
    robbed = sleight.target if sleight.trick == "steal" else None
    return turn.play.characters[(robbed or sleight.who).id]


def _carried_out(turn: Turn, sleight: Sleight) -> Sleight:
    if sleight.trick == "use":
        return replace(sleight, ending="worked")
    holder = _holder(turn, sleight)
    if sleight.blind and not kit.hidden_piles(holder.gear):
        return replace(sleight, lots=(), ending="empty")
    if sleight.blind:
        pile = replace(pick(turn.dice, kit.hidden_piles(holder.gear)), count=1)
    else:
        asked, held = kit.pile_of(sleight.lots), kit.lots_in(holder.gear, kit.pile_of(sleight.lots))
        pile = replace(asked, count=min(asked.count, kit.pile_of(held).count))
    carrying.require_spare(turn, holder, pile)
    lots = carrying.take(turn, holder, pile)
    if sleight.trick == "plant":
        assert sleight.target
        carrying.plant(turn, turn.play.characters[sleight.target.id], lots, sleight.who)
    else:
        actor = turn.play.characters[sleight.who.id]
        carrying.receive(turn, actor, kit.turned(lots, concealed=True))
    return replace(sleight, lots=lots, ending="worked")


def _end(turn: Turn, sleight: Sleight) -> None:
    turn.report(sleight, sleight.ref)
    actor = turn.play.characters.get(sleight.who.id)
    if actor is None:
        return
    if sleight.ending == "void" and sleight.roll:
        turn.system.refund_sleight(turn, actor, sleight.roll)
    learnt = sleight.ending == "worked" or not sleight.blind
    thing = kit.pile_of(sleight.lots).amount if learnt else ""
    # The GM may have acted for this player against an NPC whom they have not met.
    target = turn.play.characters.get(sleight.target.id) if sleight.target else None
    known = sleight.target if target and not target.hidden else None
    turn.whisper(actor.seat, SleightAnswered(sleight.trick, sleight.ending, thing, known))
