"""Small edits to a mission in play, several in a row, lose nothing and tick nothing new."""

import re
from dataclasses import dataclass, field
from random import Random

import pytest

from rules.kernel.shelf import StoredShelf
from rules.missions.document.model import Bundle
from rules.missions.play.page_card import TurnTo
from rules.missions.play.sending import ReadOrders, SendAllOrders
from rules.missions.play.showing import Present, PresentTo
from rules.missions.play.staging import BeginScene
from rules.missions.play.uploading import LoadMission, PreviewMission
from rules.seats.joining import Join
from tests.direct import ANN, BOB, CY, DEE, GWEN, Direct

TITLES = ("Combat", "Combat", "Briefing", "The vats", "Aftermath", "Corridor", "A queue", "")
NAMES = ("Beatrix", "Maxwell", "Unity", "Rexford", "Joyce", "Quentin", "Odile", "Hamish", "Sven")


WORDS = """the the the a a of and to in is with for on behind under nobody everyone citizen clerk
bot officer queue door vat crate mop form lamp siren corridor pipe hatch counts opens hides wants
signs drops follows repairs sings leaks waits broken loyal empty sticky urgent red nervous missing
twice again slowly tomorrow""".split()  # noqa: SIM905
"""So few that any two sentences have words in common."""


@dataclass(eq=False)
class Text:
    words: str
    is_aloud: bool = True
    tick: str = ""


@dataclass(eq=False)
class Part:
    """A scene, a person or a quarrel."""

    name: str
    texts: list[Text] = field(default_factory=list)
    is_begun: bool = False


class Draft:
    """A mission that knows which of its parts is which."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.names = random.sample(NAMES, len(NAMES))
        self.title, self.first_number = "Notes", 1
        self.scenes = [self.scene() for _ in range(4)]
        self.people = [Part(self.names.pop(), [self.text(), self.text()]) for _ in range(3)]
        self.npc = Part(self.names.pop(), [self.text()])
        self.quarrel = Part("The mop", [self.text(), self.text()])

    def text(self, *, is_aloud=True):
        words = self.random.choices(WORDS, k=self.random.randint(8, 20))
        return Text(" ".join(words).capitalize() + ".", is_aloud)

    def scene(self):
        texts = [self.text(), self.text(is_aloud=False), self.text(), self.text(is_aloud=False)]
        return Part(self.random.choice(TITLES), texts)

    def __str__(self):
        lines = [f"# {self.title}"]
        for number, scene in enumerate(self.scenes, self.first_number):
            lines += [f"## Scene {number}: {scene.name}", f"Cast: {self.npc.name}"]
            lines += [
                f"> {t.words}\n\n---"
                if t.is_aloud and after.is_aloud
                else "> " * t.is_aloud + t.words
                for t, after in zip(
                    scene.texts, [*scene.texts[1:], Text("", is_aloud=False)], strict=True
                )
            ]
        lines.append("## Troubleshooters")
        lines += [f"### {p.name}\nBackground: {p.texts[0].words}" for p in self.people]
        lines += ["## NPCs", f"### {self.npc.name}\n{self.npc.texts[0].words}", "## Orders"]
        lines += [f"{p.name}: {p.texts[1].words} Trip {{rival}}." for p in self.people]
        first, second = (f"{text.words} Beware {{rival}}." for text in self.quarrel.texts)
        lines.append(f"### Quarrel: {self.quarrel.name}\nFirst: {first}\nSecond: {second}")
        return "\n\n".join(lines)

    def misspelt(self, words):
        at = self.random.choice([at for at, letter in enumerate(words) if letter.islower()])
        return words[:at] + self.random.choice(["", "e", "x", words[at] * 2]) + words[at + 1 :]

    def edit(self):
        random, scene = self.random, self.random.choice(self.scenes)
        person = random.choice([*self.people, self.npc])
        match random.randrange(11):
            case 0 | 1:
                text = random.choice(random.choice([scene, person, self.quarrel]).texts)
                text.words = self.misspelt(text.words)
            case 2:
                scene.name = random.choice(TITLES)
            case 3:
                person.name = self.misspelt(person.name)
            case 4 if self.names:
                person.name = self.names.pop()
            case 5:
                self.scenes.insert(random.randint(0, len(self.scenes)), self.scene())
            case 6:
                text = self.text(is_aloud=random.random() < 0.5)
                scene.texts.insert(random.randint(0, len(scene.texts)), text)
            case 7:
                self.scenes.remove(scene)
                self.scenes.insert(random.randint(0, len(self.scenes)), scene)
                random.shuffle(self.people)
            case 8 if scene.texts[3:]:
                random.choice(self.scenes).texts.append(scene.texts.pop())
            case 9:
                self.quarrel.name = f"Mop {random.randrange(9)}"
            case _:
                self.title, self.first_number = f"notes v{random.randrange(9)}", random.randrange(5)


def each_scene(direct, card, draft):
    """Each with the cards of its pages."""
    marks = iter(card.nearby)
    for scene in draft.scenes:
        cards = [direct.act(GWEN, TurnTo(card.ref, next(marks).key)).reply]
        parts = re.search(r"\(1/(\d)\)$", cards[0].here.title.text)
        more = range(1, int(parts[1]) if parts else 1)
        cards += [direct.act(GWEN, TurnTo(card.ref, next(marks).key)).reply for _ in more]
        yield scene, cards


def readings(cards):
    return [block for card in cards for block in card.blocks if block.kind == "reading"]


def play(direct, draft):
    card, random = direct.load(str(draft)), draft.random
    for player, name in zip((ANN, BOB, CY, DEE), (*draft.people[:2], None, None), strict=True):
        direct.act(player, Join(name.name if name else player.name))
    for scene, (page,) in each_scene(direct, card, draft):
        aloud = [text for text in scene.texts if text.is_aloud]
        for text, block in zip(aloud, readings([page]), strict=True):
            text.tick = random.choice(["", "read", "private"])
            where = card.ref, page.here.key, block.key
            if text.tick:
                direct.act(
                    GWEN, Present(*where) if text.tick == "read" else PresentTo(*where, "Cy")
                )
        if random.random() < 0.6:
            direct.act(GWEN, BeginScene(card.ref, page.here.key, page.scene.seen))
            scene.is_begun, aloud[0].tick = True, aloud[0].tick or "read"
    return direct.act(GWEN, SendAllOrders(card.ref, card.orders)).reply


def rivalries(direct):
    run = direct.answer(StoredShelf()).current
    return run.rivals, {who: (deal.side, deal.rival) for who, deal in run.deals.items()}


@pytest.mark.parametrize("seed", range(8))
def test_the_place_the_ticks_the_claims_and_the_rivals_are_kept(seed):
    draft, direct = Draft(seed), Direct(players=())
    card, place = play(direct, draft), draft.scenes[-1]
    claims = dict(zip((p.name for p in draft.people), draft.people[:2], strict=False))
    rivals, unclaimed = rivalries(direct), draft.people[2]
    for _ in range(3):
        for _ in range(4):
            draft.edit()
        preview = direct.act(GWEN, PreviewMission(Bundle(str(draft)), {})).reply
        assert preview.corrects
        assert "cannot find" not in str(preview.notices)
        card = direct.act(GWEN, LoadMission(preview.ref, preview.over, as_correction=True)).reply
        for scene, cards in each_scene(direct, card, draft):
            assert (cards[0].here == card.here) == (scene is place)
            assert (cards[0].scene.begun, cards[0].leftovers) == (scene.is_begun, ())
            ticks = ["read" * b.done + "private" * b.sent_privately for b in readings(cards)]
            assert ticks == [text.tick for text in scene.texts if text.is_aloud]
        direct.act(GWEN, TurnTo(card.ref, card.here.key))
        offered = direct.act(type(ANN)(9, "Eve"), Join()).reply.pregens
        assert [each.name for each in offered] == [unclaimed.name]
        orders = direct.act(GWEN, ReadOrders(card.ref)).reply
        assert not orders.without
        for order in orders.unsent:
            own = claims.get(order.who.name)
            side = rivals[1].get(order.who.id, ("",))[0]
            text = own.texts[1] if own else draft.quarrel.texts[side == "second"]
            assert text.words in order.letters[0].text.text
        if orders.unsent:
            direct.act(GWEN, SendAllOrders(card.ref, orders.seen))
        assert rivalries(direct) == rivals
