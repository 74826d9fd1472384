"""The Computer's remarks."""

from bot.cards.text import plain, small
from rules.kernel.remarks import Remarked, remark_of


def remark(event: Remarked) -> str:
    return small(plain(remark_of(event)))
