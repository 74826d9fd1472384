from rules.base.action import PlayerAction
from rules.base.replies import Offer, Receipt
from rules.base.values import Who
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import GmEvent, PlayerEvent, TableEvent
from rules.reading.spelling import Skills
from rules.system import System, register


class Gambler(Character, frozen=True, kw_only=True):
    luck: int
    curse: str


class GamblerSheet(PlayerEvent, frozen=True):
    who: Who
    luck: int


class GamblerProfile(GmEvent, frozen=True):
    character: Gambler


class Flipped(TableEvent, frozen=True):
    who: Who
    heads: bool


class Flip(PlayerAction, frozen=True):
    system = "coin"

    actor: str = ""

    def apply(self, turn):
        gambler = cast.acting(turn, self.actor, Gambler)
        turn.announce_about(gambler, Flipped(gambler.who, turn.dice.roll(2) == 1))
        return Receipt("Flipped.")


class Coin(System):
    NAME, TITLE = "coin", "The Coin System"
    POOLS = ("Luck",)
    SKILLS = Skills({"Gambling": ["Bluff"]}, also_written={"Management": "Boss"})

    def create(self, turn, blank, previous):
        return Gambler(**blank.common_fields(), luck=3, curse="lands on its edge")

    def sheet(self, turn, character):
        return GamblerSheet(character.who, character.luck)

    def profile(self, turn, character):
        return GamblerProfile(character)

    def moves(self, turn, character):
        return [Offer("Flip", Flip(character.id if turn.is_gm else ""))]


register(Coin())
