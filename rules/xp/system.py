"""Paranoia XP, as the `System` that the shared table plays through."""

from rules.base import limits
from rules.base.replies import Offer, Refusal
from rules.characters.awards import adjust
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.reading.names import within
from rules.scenes.conflict import AccuseForm, AttackForm
from rules.xp import accusations, window
from rules.xp.accusations import accuse, accuse_form
from rules.xp.attacks import attack, attack_form
from rules.xp.calls import call, secret_check, skill_names
from rules.xp.conditions import (
    Recover,
    begin_scene,
    conditions,
    erase,
    impose,
    refresh_clone,
    shaken,
)
from rules.xp.fire_orders import group_moves, npc_offers
from rules.xp.firefight import cancel_round, open_round, resolve_round, withdraw
from rules.xp.generation import create, create_npc, from_block
from rules.xp.import_checks import impossibilities
from rules.xp.odds import odds
from rules.xp.rolling import PowerForm, RollForm
from rules.xp.sheets import as_troubleshooter, patron, profile, public_facts, secrets, sheet
from rules.xp.stat_blocks import ignored, item_from, public_facts_of
from rules.xp.state import OpenRoll
from rules.xp.stats import make_item, set_stat, stat_values, stats
from rules.xp.things import (
    charge_purse,
    items_in_use,
    purse,
    refund_sleight,
    sleight_fields,
    sleight_roll,
    use_fields,
    use_item,
)
from rules.xp.window import awaited_by, call_off, expire, show

__all__ = [
    "FINED_IN",
    "HAS_TENSION",
    "INSTEAD",
    "POOLS",
    "PUBLIC_POOLS",
    "SETTINGS",
    "TITLE",
    "accuse",
    "accuse_form",
    "attack",
    "attack_form",
    "awaited_by",
    "begin_mission",
    "begin_scene",
    "call",
    "call_off",
    "cancel_round",
    "charge_purse",
    "conditions",
    "create",
    "create_npc",
    "erase",
    "expire",
    "from_block",
    "group_moves",
    "ignored",
    "impose",
    "impossibilities",
    "item_from",
    "items_in_use",
    "listed_gear",
    "make_item",
    "moves",
    "npc_offers",
    "odds",
    "open_round",
    "organisations",
    "patron",
    "pay",
    "profile",
    "public_facts",
    "public_facts_of",
    "purse",
    "refresh_clone",
    "refund_sleight",
    "resolve_round",
    "screen_offers",
    "secret_check",
    "secrets",
    "service_group",
    "set_stat",
    "sheet",
    "show",
    "skill_names",
    "sleight_fields",
    "sleight_roll",
    "stat_values",
    "stats",
    "takes_bids",
    "terminate",
    "tidy",
    "use_fields",
    "use_item",
    "waiting_on",
    "withdraw",
]  # fmt: skip

TITLE = "Paranoia XP"
INSTEAD = "Use /roll for a check, or /power for your mutation."
HAS_TENSION = True
PUBLIC_POOLS = False
SETTINGS: tuple[str, ...] = ("skills", "dice", "results", "perversity", "drain", "armour", "ration")
POOLS: tuple[str, ...] = ("Perversity", "credits")
FINED_IN = "credits"


def begin_mission(turn: Turn) -> None:
    """Wounds, gear and Perversity all carry over."""


def moves(turn: Turn, character: Character) -> list[Offer]:
    actor = character.id if turn.is_gm else ""
    recover = shaken(as_troubleshooter(character)) and not turn.play.round
    return [
        Offer("Roll", RollForm(actor)),
        Offer("Attack", AttackForm(actor)),
        Offer("Accuse", AccuseForm(actor)),
        Offer("Mutation", PowerForm(actor)),
        Offer("Secret roll", RollForm(actor, secret=True)),
        *([Offer("Recover", Recover(actor))] if recover else []),
    ]


def waiting_on(turn: Turn) -> list[str]:
    return [f"{roll.attempts[0].who}'s roll: bids" for roll in turn.open_items(OpenRoll).values()]


def screen_offers(turn: Turn) -> list[Offer]:
    """An open roll has its controls on its own card."""
    return []


def tidy(turn: Turn) -> None:
    window.drop_spoiled(turn)
    accusations.drop_spoiled(turn)


def pay(turn: Turn, character: Character, pool: str, points: int) -> tuple[int, int]:
    if character.seat is None and pool == "Perversity":
        raise Refusal(f"Perversity belongs to players, and {character} is an NPC.")
    if pool == "credits":
        return _pay_credits(turn, character, points)
    return adjust(turn, character, pool, points)


def _pay_credits(turn: Turn, character: Character, points: int) -> tuple[int, int]:
    """Charge all of it, into debt if need be. Announcing a reduced fine would show the balance."""
    balance = as_troubleshooter(turn.play.characters[character.id]).credits + points
    within(balance, -limits.POINTS, limits.POINTS, f"The credits of {character}")
    turn.change(character, credits=balance)
    return points, balance


def listed_gear(turn: Turn) -> list[str]:
    return [*turn.pack.armour, *turn.pack.weapons, *turn.pack.catalogue]


def takes_bids(turn: Turn) -> bool:
    return turn.settings.perversity == "allowed"


def service_group(character: Character) -> str:
    return as_troubleshooter(character).service_group


def organisations(turn: Turn) -> list[str]:
    employers = [name for name, group in turn.pack.service_groups.items() if not group.spy]
    return [*turn.pack.societies, *employers]


def terminate(turn: Turn, character: Character) -> None:
    impose(turn, character, "Termination")
