from rules.coin.system import Flipped, GamblerProfile, GamblerSheet

from bot.cards.card import card, render
from bot.cards.text import name
from bot.cards.views.screen import summary


@render.register
def _sheet(sheet: GamblerSheet):
    return card(f"{name(sheet.who)} has {sheet.luck} Luck.")


@render.register
def _profile(profile: GamblerProfile):
    return card(f"{name(profile.character.who)}: {profile.character.curse}")


@summary.register
def _summary(profile: GamblerProfile, detail):
    return [f"Luck {profile.character.luck}", profile.character.curse]


@render.register
def _flipped(event: Flipped):
    return card(f"{name(event.who)} flips {'heads' if event.heads else 'tails'}.")
