"""The 214 System, as the `System` that the shared table plays through."""

from rules.character import Character
from rules.replies import Offer
from rules.system214.calls import call, odds, secret_check, skills
from rules.system214.challenges import (
    MakeChallenge,
    accuse,
    accuse_form,
    attack,
    attack_form,
    cancel_round,
    hold,
    open_round,
    resolve_round,
)
from rules.system214.hands import create, create_npc, profile, public_facts, secrets, sheet
from rules.system214.spoils import begin_scene
from rules.system214.stages import expire, show, tidy, waiting_on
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
from rules.table.conflict import AccuseForm, AttackForm
from rules.turn import Turn

__all__ = [
    "HAS_BIDS", "HAS_TENSION", "INSTEAD", "POOLS", "PUBLIC_POOLS", "SETTINGS", "TITLE", "accuse",
    "accuse_form", "attack", "attack_form", "begin_mission", "begin_scene", "call", "cancel_round",
    "conditions", "create", "create_npc", "expire", "hold", "impose", "make_item", "moves", "odds",
    "open_round", "profile", "public_facts", "refresh_clone", "resolve_round", "secret_check",
    "secrets", "set_stat", "sheet", "show", "skills", "stat_values", "stats", "tidy", "waiting_on",
]  # fmt: skip

TITLE = "The 214 System"
INSTEAD = "Use /challenge, and commit your mutation as a card."
HAS_TENSION = False
HAS_BIDS = False
PUBLIC_POOLS = True
SETTINGS: tuple[str, ...] = ("stage", "power", "access", "bag")
POOLS: tuple[str, ...] = ("Power", "Access")


def moves(turn: Turn, character: Character) -> list[Offer]:
    actor = character.id if turn.is_gm else ""
    return [
        Offer("Challenge", MakeChallenge(actor=actor)),
        Offer("Attack", AttackForm(actor)),
        Offer("Accuse", AccuseForm(actor)),
    ]
