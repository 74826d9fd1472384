"""Every GM command, button and suggestion list, tried by a player and by an administrator."""

import random

import discord
import pytest
from msgspec import inspect

from bot import controls
from rules.base.action import Role
from rules.catalogue import ACTIONS
from tests import limits
from tests.secrecy.commands import commands_of, options_for

FOR_ANYONE = {
    "accuse", "attack", "challenge", "dice", "help", "inbox", "join", "leave", "log",
    "gear", "mydata delete", "mydata export", "note", "power", "roll", "sheet", "team",
}  # fmt: skip
OPEN_BUTTONS = {
    "AcceptHandover", "AccuseForm", "Accuse", "Act", "RepeatRoll", "AnswerContest", "Attack",
    "AttackForm", "ChooseCard", "Claim", "Contribute", "Declare", "Decline", "End", "Forget",
    "Help", "DoNothing", "Inbox", "Join", "Leave", "Log", "MakeChallenge", "NoteForm", "PassNote",
    "PlaceBid", "PowerForm", "Recover", "RepeatChallenge", "Roll", "RollForm", "SealBid",
    "ShowHoldings", "ShowSheet", "ShowTeam", "SuggestCards", "SuggestCharges", "SuggestEvidence",
    "SuggestRecipients", "SuggestSkills", "SuggestTargets", "SuggestWeapons", "TakeBenny",
    "TakeEvidence", "UseBenny", "UseGame", "SuggestVictims", "UsePower", "FillForm", "ReplyToNote",
    "ReportTreason", "ListWays", "SendTyped", "AskWhoIsMeant", "GoOn",
    "ConcealItem", "DropItem", "GiveItem", "PlantItem", "Requisition", "ShowItem", "ShowKit",
    "StealItem", "UseItem", "AskForTime", "ShowWholePublicCard", "Pay",
    "Rename", "ShowStory",
}  # fmt: skip


@pytest.fixture(params=["player", "administrator"])
def outsider(request, xp):
    if request.param == "player":
        return xp.ann
    role = xp.room.guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
    return xp.room.person("Adam", roles=[role])


def test_these_actions_and_no_others_are_open_to_people_who_are_not_the_gm():
    assert {
        n for n, kind in ACTIONS.items() if kind.role in (Role.ANYONE, Role.SEATED)
    } == OPEN_BUTTONS


async def test_every_gm_command_and_its_suggestions(xp, outsider):
    await xp.gm.do("character npc", name="Zed")
    commands = commands_of(xp.room.bot)
    assert {
        c.qualified_name for c in commands if not c.description.startswith("GM: ")
    } == FOR_ANYONE
    before = await xp.game(), xp.channel_text
    for command in commands:
        name = command.qualified_name
        if name not in FOR_ANYONE:
            reply = await outsider.do(name, **options_for(command, random.Random(0), xp))
            taken = name in ("game start", "game import", "game move")
            if (name, outsider.name) == ("game delete", "Adam"):
                assert reply.shown.buttons == ["End 1"]
                continue
            assert ("has a game already" if taken else "GM") in reply.text, name
            assert "⚠️" in reply.text or (name, outsider.name) == ("game end", "Adam")
            assert reply.shown.message.ephemeral
        for option in command.parameters:
            if option.autocomplete:
                offered = await outsider.member.autocomplete(xp.room.channel, name, option.name, "")
                assert "Zed" not in str(offered)
                assert "Tension" not in str(offered)
    assert (await xp.game(), xp.channel_text) == before


def gm_buttons():
    """One action of every kind that is the GM's and whose fields an id could hold."""
    for kind in ACTIONS.values():
        required = [field.type for field in inspect.type_info(kind).fields if field.required]
        if kind.role is Role.GM and not any(isinstance(t, inspect.StructType) for t in required):
            yield kind(*map(any_value, required))


def any_value(kind):
    if isinstance(kind, inspect.LiteralType):
        return kind.values[0]
    return {inspect.StrType: "x", inspect.IntType: 1, inspect.BoolType: True}[type(kind)]


async def test_every_gm_button_even_if_it_reaches_the_wrong_hands(xp, outsider):
    game, actions, card = await xp.game(), list(gm_buttons()), xp.room.public[-1]
    the_gms = {n for n, kind in ACTIONS.items() if kind.role is Role.GM}
    assert the_gms - {type(action).__name__ for action in actions} == {
        "Handover",
        "Move",
        "PreviewMission",
    }
    stored = xp.env.backend.get_message(xp.room.channel.id, card.message.id)
    button = next(part for part in limits.walk(stored.components) if part["type"] == 2)
    for action in actions:
        button["custom_id"] = controls.custom_id(game.id, 0, "p", controls.encode_action(action))
        await xp.refused(outsider.press("Act", card), "Only this game's GM")


async def test_the_buttons_of_a_check_even_if_they_reach_the_wrong_hands(xp, outsider):
    result, card = await xp.gm.do("game check"), xp.room.public[-1]
    *theirs, again = [part["custom_id"] for part in result.shown.parts if "custom_id" in part]
    assert len(theirs) == 4
    stored = xp.env.backend.get_message(xp.room.channel.id, card.message.id)
    button = next(part for part in limits.walk(stored.components) if part["type"] == 2)
    for button["custom_id"] in theirs:
        await xp.refused(outsider.press("Act", card), "I no longer have that check")
    button["custom_id"] = again
    await xp.refused(outsider.press("Act", card), "Only this game's GM")
