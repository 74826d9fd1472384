"""The 214 System, as the `System` that the shared table plays through."""

from rules.base.replies import Offer
from rules.characters import clones
from rules.characters.awards import adjust as pay
from rules.characters.stat_blocks import plain_item as item_from
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.scenes.conflict import AccuseForm, AttackForm
from rules.system214.calls import call, odds, secret_check, skill_names
from rules.system214.challenges import MakeChallenge
from rules.system214.conflict import accuse, accuse_form, attack, attack_form
from rules.system214.firefight import cancel_round, open_round, resolve_round, withdraw
from rules.system214.hands import (
    as_citizen,
    create,
    create_npc,
    patron,
    profile,
    public_facts,
    secrets,
    sheet,
)
from rules.system214.import_checks import impossibilities
from rules.system214.open_calls import screen_offers
from rules.system214.reports import show
from rules.system214.spoils import begin_scene
from rules.system214.stages import awaited_by, call_off, expire, tidy, waiting_on
from rules.system214.stat_blocks import from_block, ignored, public_facts_of
from rules.system214.things import (
    charge_purse,
    items_in_use,
    purse,
    refund_sleight,
    sleight_fields,
    sleight_roll,
    use_fields,
    use_item,
)
from rules.system214.upkeep import (
    begin_mission,
    conditions,
    impose,
    make_item,
    refresh_clone,
    set_stat,
    stat_values,
    stats,
)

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

TITLE = "The 214 System"
INSTEAD = "It has no skills or Tension. Use /challenge, and commit your mutation as a card."
HAS_TENSION = False
PUBLIC_POOLS = True
SETTINGS: tuple[str, ...] = ("stage", "power", "access", "bag")
POOLS: tuple[str, ...] = ("Power", "Access")
FINED_IN = "Access"


def moves(turn: Turn, character: Character) -> list[Offer]:
    actor = character.id if turn.is_gm else ""
    return [
        Offer("Challenge", MakeChallenge(actor=actor)),
        Offer("Attack", AttackForm(actor)),
        Offer("Accuse", AccuseForm(actor)),
    ]


def group_moves(actor: str) -> list[Offer]:
    return [Offer("Challenge", MakeChallenge(actor=actor)), Offer("Attack", AttackForm(actor))]


def npc_offers(turn: Turn) -> list[Offer]:
    """214 has no All fire and no hazards."""
    return []


def erase(turn: Turn, character: Character) -> None:
    """Nothing in 214 sentences anyone to Erasure."""


def listed_gear(turn: Turn) -> list[str]:
    return list(turn.pack.catalogue)


def takes_bids(turn: Turn) -> bool:
    return False


def service_group(character: Character) -> str:
    workers = as_citizen(character).hand.get("workers")
    return workers.name if workers else ""


def organisations(turn: Turn) -> list[str]:
    return [*turn.pack.affiliation_cards, *turn.pack.workers_cards]


def terminate(turn: Turn, character: Character) -> None:
    clones.kill(turn, character, "Termination")
