"""Things and credits come only from the GM, and go only where someone has been told they went."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from rules.admin.import_checks import check_sound
from rules.admin.settings import Configure
from rules.admin.undo import Undo
from rules.base.values import Words
from rules.characters.awards import Award
from rules.characters.clones import NextClone
from rules.characters.editing import Impose
from rules.kernel import kit
from rules.kernel.kit import Item
from rules.reading.pack_file.reader import default_pack
from rules.things.giving import Give
from rules.things.handling import DropItem, GiveItem, ShowItem, UseItem
from rules.things.requisitions import AnswerRequisition, Requisition, RequisitionFiled
from rules.things.searching import Search
from rules.things.sleights import AnswerSleight, ConcealItem, PlantItem, Sleight, StealItem
from tests.direct import ANN, BOB, CY, GWEN, Direct

players = st.sampled_from([ANN, BOB, CY])
counts = st.integers(1, 3)
places = st.integers(0, 20)
WARES = ["Grenade", "Cheer tablet", "Blaster"]


class Ledger(RuleBasedStateMachine):
    """Keeps its own account of what exists. It never tracks who holds what."""

    @initialize(system=st.sampled_from(["xp", "214"]))
    def begin(self, system):
        self.direct, self.has_money = Direct(system), system == "xp"
        self.direct.act(GWEN, Configure("window", "0"))
        self.direct.act(GWEN, Give("everyone", "Grenade", count=2, truth="live"))
        self.direct.act(GWEN, Give("Ann", "Grenade", truth="dud"))
        self.direct.act(GWEN, Give("everyone", "Key", count=2, concealed=True))
        self.things, self.credits = self.counted()
        self.before_step, self.sleights, self.requisitions, self.serial = {}, [], [], 0

    def counted(self):
        things, characters = Counter(), self.direct.game.play.characters.values()
        for c in characters:
            for item in (*c.gear, *(planted.item for planted in c.planted)):
                things[item.name] += item.count
        return things, sum(getattr(c, "credits", 0) for c in characters)

    def act(self, caller, action):
        before = self.direct.game.play, self.things.copy(), self.credits
        outcome, refused = self.direct.attempt(caller, action)
        for step in self.direct.game.history:
            self.before_step.setdefault(step.id, before if outcome.changed else None)
        for event in (entry.event for entry in outcome.entries):
            if isinstance(event, Sleight) and event.waiting:
                self.sleights.append(event.ref)
        return None if refused else outcome

    def label(self, player, place):
        """One of their piles, or now and then something that they lack."""
        held = kit.labels(kit.piles(self.direct.character(player.name).gear))
        return held[place % len(held)] if held and place else "Moon"

    @rule(player=players, count=counts, concealed=st.booleans())
    def issue(self, player, count, concealed):
        self.serial += 1
        name = f"Thing {self.serial}"
        if self.act(GWEN, Give(player.name, name, count=count, concealed=concealed)):
            self.things[name] += count

    @rule(player=players, other=players, place=places, count=counts)
    def give(self, player, other, place, count):
        self.act(player, GiveItem("", self.label(player, place), other.name, count))

    @rule(player=players, place=places, count=counts)
    def drop(self, player, place, count):
        label = self.label(player, place)
        if self.act(player, DropItem("", label, count)):
            self.things[kit.read_label(label)[0]] -= count

    @rule(player=players, place=places)
    def use(self, player, place):
        label = self.label(player, place)
        name = kit.read_label(label)[0]
        if self.act(player, UseItem(item=label)) and name in ("Grenade", "Cheer tablet"):
            self.things[name] -= 1

    @rule(player=players, place=places, kind=st.sampled_from([ShowItem, ConcealItem]))
    def show_or_conceal(self, player, place, kind):
        self.act(player, kind("", self.label(player, place)))

    @rule(player=players, other=players, place=places)
    def plant(self, player, other, place):
        self.act(player, PlantItem("", self.label(player, place), other.name))

    @rule(player=players, other=players, place=places, blind=st.booleans())
    def steal(self, player, other, place, blind):
        self.act(player, StealItem("", other.name, "*" if blind else self.label(other, place)))

    @precondition(lambda self: self.sleights)
    @rule(works=st.lists(st.booleans(), min_size=3, max_size=3))
    def answer_sleights(self, works):
        for ref, fails in zip(reversed(self.sleights), works, strict=False):
            self.act(GWEN, AnswerSleight(ref, not fails))

    @rule(player=players, wanted=st.sets(st.sampled_from(WARES), min_size=1))
    def requisition(self, player, wanted):
        opened = self.act(player, Requisition())
        offered = [o for field in opened.reply.fields[:-1] for o in field.options] if opened else []
        codes = ",".join(o.value for o in offered if o.label.startswith(tuple(wanted)))
        if filed := self.act(player, Requisition(first=codes, filed=True)):
            self.requisitions.append((filed.entries[0].event.ref, wanted))

    @precondition(lambda self: self.requisitions)
    @rule(place=places, deny=st.booleans())
    def answer_requisition(self, place, deny):
        ref, wanted = self.requisitions[place % len(self.requisitions)]
        outcome = self.act(GWEN, AnswerRequisition(ref, not deny))
        card = outcome and outcome.entries[0].event
        if isinstance(card, RequisitionFiled) and card.decision == "approved":
            for name in wanted:
                ware = default_pack().catalogue[name]
                self.things[name] += ware.count
                self.credits -= ware.price * self.has_money

    @rule(player=players, points=st.sampled_from([-2000, -1, 300]))
    def fine_or_pay(self, player, points):
        if self.act(GWEN, Award(player.name, points, pool="credits")):
            self.credits += points

    @rule(player=players)
    def search(self, player):
        self.act(GWEN, Search(player.name, announce=True))

    @rule(player=players)
    def die_or_come_back(self, player):
        dead = self.direct.character(player.name).dead
        kill = Impose(player.name, "Killed" if self.has_money else "Fallen")
        self.act(GWEN, NextClone(player.name, grant=True) if dead else kill)

    @precondition(lambda self: len(self.direct.game.history) > 4)
    @rule()
    def undo(self):
        step = self.direct.game.history[-1]
        play, things, self.credits = self.before_step[step.id]
        self.things = things.copy()
        self.direct.act(GWEN, Undo(step.id, len(step.deeds)))
        assert self.direct.game.play == play

    @invariant()
    def everything_is_accounted_for(self):
        assert self.counted() == (+self.things, self.credits)

    def teardown(self):
        if hasattr(self, "direct"):
            check_sound(self.direct.game, self.direct.journal())


TestLedger = Ledger.TestCase
TestLedger.settings = settings(max_examples=40, stateful_step_count=40)

moves = st.tuples(
    st.booleans(), st.sampled_from("ABC"), st.booleans(), counts, st.sampled_from("xy")
)


@given(st.lists(moves, max_size=30))
def test_lots_behave_as_stacks_of_single_things(moves):
    """So nothing that a player sees can depend on which things differ in secret."""
    gear, stacks = (), {}
    for adding, name, concealed, count, truth in moves:
        if adding:
            gear = kit.added(gear, [Item(name, Words(truth), count=count, concealed=concealed)])
            stacks.setdefault((name, concealed), []).extend(truth * count)
        else:
            gear, taken = kit.removed(gear, kit.Pile(name, count, concealed))
            stack = stacks.get((name, concealed), [])
            assert "".join(lot.truth.text * lot.count for lot in taken) == "".join(stack[-count:])
            del stack[-count:]
            stacks = {key: stack for key, stack in stacks.items() if stack}
        expected = [kit.Pile(name, len(stack), hidden) for (name, hidden), stack in stacks.items()]
        assert kit.piles(gear) == sorted(expected, key=lambda pile: pile.concealed)
