"""What phones do. tests/real_clients.py checks the general rules in every conversation."""

import re
from types import SimpleNamespace

import pytest
from discord import AppCommandOptionType
from discord.utils import utcnow
from msgspec.structs import replace

from bot import controls
from bot.cards.text import plain
from bot.cards.views.help_pages import TOPICS
from rules.base.replies import Form, Refusal, TextField
from tests import monkey, real_clients
from tests.direct import Direct
from tests.secrecy.commands import commands_of
from tests.table import joined

HOUR = 3600


def sounds(table, channel):
    """The push text of each message there that made a sound."""
    path = f"/channels/{channel.id}/messages"
    posts = [r.json for r in table.env.http_requests if (r.method, r.path) == ("POST", path)]
    return [post["content"] for post in posts if not post.get("flags", 0) & real_clients.SILENT]


def pinged(table):
    """Whom the channel has mentioned since the last look."""
    path, since = f"/channels/{table.room.channel.id}/messages", getattr(table, "looked", 0)
    table.looked = len(table.env.http_requests)
    names = {str(p.member.id): p.name for p in (table.gm, *table.players)}
    return [
        names[user]
        for request in table.env.http_requests[since:]
        if (request.method, request.path) == ("POST", path)
        for user in re.findall("<@([0-9]+)>", request.json.get("content") or "")
        if user in map(str, request.json["allowed_mentions"].get("users", ()))
    ]


async def test_a_sound_says_what_it_is_and_shows_no_secret(xp):
    await xp.ann.fill(await xp.ann.do("note"), text="I am a mutant")
    await xp.wait(30)
    await xp.ann.do("power", intent="melt it")
    await xp.gm.press("It works")
    assert sounds(xp, xp.gm.member.user.dm_channel)[-2:] == [
        "✉️ Note from Ann-R-ZAP-1",
        "A secret roll waits for you: Ann-R-ZAP-1",
    ]
    assert sounds(xp, xp.ann.member.user.dm_channel)[-1] == "The GM answers your secret roll"
    assert sounds(xp, xp.room.channel)[-1] == "Scene 1: Corridor 7"
    assert "I am a mutant" in joined(xp.gm.dms)


async def test_a_routine_roll_costs_three_rate_limited_calls(xp):
    since = len(xp.env.http_requests)
    await xp.ann.do("roll", skill="Violence")
    await xp.bob.press("Hinder -1")
    await xp.wait(10)
    assert sum(r.path.startswith("/channels/") for r in xp.env.http_requests[since:]) == 3


async def test_by_post_those_awaited_are_mentioned_once_and_at_the_reminder(xp):
    await xp.gm.do("round")
    await xp.gm.press("Cancel (GM)")
    assert pinged(xp) == []
    await xp.configure(pace="slow")
    await xp.gm.do("call", skill="Stealth", who="Ann, Cy")
    assert pinged(xp) == ["Ann", "Cy"]
    await xp.wait(3 * HOUR)
    assert pinged(xp) == ["Ann", "Cy"]
    await xp.wait(HOUR)
    await xp.ann.do("roll", skill="Violence")
    assert pinged(xp) == []
    await xp.ann.do("roll", skill="Violence", against="Bob")
    assert pinged(xp) == ["Bob"]
    for _ in range(2):
        await xp.gm.press("Roll now")
    await xp.gm.do("character away", who="Cy")
    await xp.gm.do("round")
    assert pinged(xp) == ["Ann", "Bob"]
    await xp.ann.press("Do nothing")
    await xp.bob.do("power")
    await xp.gm.do("character npc", name="Lurker")
    assert pinged(xp) == []
    await xp.wait(18 * HOUR)
    assert pinged(xp) == ["Bob"]


async def test_nothing_secret_mentions_anyone(xp):
    await xp.configure(pace="slow", notes="seen")
    await xp.gm.do("call", skill="Stealth", secret=True)
    await xp.ann.do("roll", skill="Stealth", against="Bob", secret=True)
    await xp.ann.fill(await xp.ann.do("note", to="Bob"), text="psst")
    await xp.ann.do("accuse", target="Cy", charge="Poor hygiene")
    await xp.wait(48 * HOUR)
    assert pinged(xp) == []


async def test_by_post_each_214_stage_mentions_those_who_can_pay(t214):
    await t214.configure(pace="slow")
    await t214.gm.do("call", who="Ann")
    assert pinged(t214) == ["Ann"]
    t214.dice.d6(4, 4)
    await t214.ann.do("challenge", goal="climb", cards="none")
    assert pinged(t214) == ["Bob", "Cy"]
    await t214.bob.press("Pass")
    await t214.wait(6 * HOUR)
    assert pinged(t214) == ["Cy"]
    await t214.cy.press("Pass")
    assert pinged(t214) == ["Ann"]


@pytest.mark.parametrize("pace", ["slow", "live"])
async def test_by_post_the_gm_is_reminded_once_of_each_note_after_a_day(xp, pace):
    async def reminders_after(hours):
        await xp.wait(hours * HOUR)
        return re.findall("unanswered for a day\nFrom (...)", joined(xp.gm.dms))

    await xp.configure(pace=pace)
    for player in (xp.cy, xp.ann, xp.bob):
        await player.fill(await player.do("note"), text="Well?")
        if player is xp.cy:
            await xp.gm.press("Yes")
        await xp.wait(2 * HOUR)
    posted, due = xp.channel_text, ["Ann", "Bob"] if pace == "slow" else []
    assert await reminders_after(19) == []
    await xp.room.restart()
    assert await reminders_after(2) == due[:1]
    assert await reminders_after(2) == due
    assert await reminders_after(72) == due
    assert xp.channel_text == posted


async def test_a_deadline_needs_no_ticking_clock(xp):
    await xp.ann.do("roll", skill="Violence")
    assert re.search(r"falls after 10 s, at <t:\d+:T>\.", xp.room.public[-1].markdown)
    await xp.gm.do("round", seconds=2 * HOUR)
    assert re.search(r"or after 2 h, on <t:\d+:f>\.", xp.room.public[-1].markdown)


async def test_every_option_declares_its_length_or_range(room):
    for command in commands_of(room.bot):
        for option in (o for o in command.parameters if not o.choices):
            if option.type is AppCommandOptionType.string:
                assert option.max_value, (command.name, option.name)
            elif option.type is AppCommandOptionType.integer:
                assert None not in (option.min_value, option.max_value), (command.name, option.name)


@pytest.mark.parametrize("system", ["xp", "214"])
async def test_every_command_named_in_help_can_be_tapped(table, system):
    pages = [await table.gm.do("help")]
    await table.start(system, names=())
    pages += [await table.gm.do("help", topic=topic) for topic in TOPICS]
    ids = {c["name"]: c["id"] for c in table.env.backend.commands[None].values()}
    runnable = {command.qualified_name for command in commands_of(table.room.bot)}
    for page in pages:
        links = re.findall(r"</([a-z ]+):(\d+)>", page.shown.markdown)
        assert links
        assert all(name in runnable and ids[name.split()[0]] == id_ for name, id_ in links)
        assert "`/" not in page.shown.markdown


async def test_every_label_works_as_its_value(xp):
    await xp.gm.do("game settings", name="window", value="0")
    assert "window" in (await xp.gm.do("game settings", name="window: How long a pub")).text
    await xp.gm.do("character npc", name="Zed", armour="Kevlar")
    assert "Kevlar I3" in await xp.profile("Zed")
    await xp.room.person("Eve").do("join", name="Zed", sector="ZAP")
    offered = await xp.gm.member.autocomplete(xp.room.channel, "character show", "who", "Zed")
    assert [choice["name"] for choice in offered] == ["Zed-R-ZAP-1 (player)", "Zed (NPC)"]
    assert ["hidden" in await xp.profile(choice["name"]) for choice in offered] == [False, True]


async def test_so_do_those_of_214_cards_and_evidence(t214):
    async def labels(person, command, option):
        offered = await person.member.autocomplete(t214.room.channel, command, option, "")
        return [choice["name"] for choice in offered]

    for count, label in zip(
        (0, 1, 1, 1, 2, 2, 2, 3), await labels(t214.ann, "challenge", "cards"), strict=True
    ):
        await t214.set("Ann", tapped="none")
        t214.dice.d6(3, 4)
        await t214.ann.do("challenge", goal="climb", cards=label)
        assert f"= 7 · {count or 'no'} card" in t214.last
    await t214.set("Ann", tapped="none")
    t214.dice.d6(4, 5)
    await t214.ann.do("challenge", goal="climb", cards="mutation")
    await t214.bob.press("Evidence", await t214.bob.press("Help: Power"))
    (label,) = await labels(t214.bob, "accuse", "evidence")
    await t214.bob.do("accuse", target="Ann", charge="Mutant", evidence=label, cards="none")
    assert f"Evidence: {label.partition(': ')[2]}" in t214.last


async def test_a_lone_space_is_refused_in_private(xp):
    await xp.ann.fill(await xp.ann.do("note"), text="Well?")
    await xp.ann.do("roll", skill="Violence")
    await xp.refused(xp.gm.fill(await xp.gm.press("Reply"), text=" "), "“Answer” was blank")
    await xp.refused(xp.gm.fill(await xp.gm.press("Modifier"), modifier=" "), "was blank")
    say = await xp.gm.press("Say", await xp.gm.press("Details", await xp.gm.do("screen")))
    await xp.refused(xp.gm.fill(say, text=" "), "was blank")


@pytest.mark.parametrize("system", ["xp", "214"])
def test_no_form_takes_a_lone_space_for_a_required_answer(system):
    direct, tried = Direct(system), set()
    for _, caller, _, outcome, _ in monkey.play(direct, 7, 1500):
        form = outcome.reply
        texts = [f for f in getattr(form, "fields", ()) if isinstance(f, TextField)]
        if isinstance(form, Form) and any(field.required for field in texts):
            filled = {
                f.name: " " if f in texts else f.options[0].value for f in form.fields if f.required
            }
            action = controls.decode_action(controls.encode_action(form.submit), filled)
            with pytest.raises(Refusal):
                direct.act(replace(caller, answering_form=True), action)
            tried.add(type(action))
    assert len(tried) >= 5


async def test_each_opening_of_a_form_has_an_id_of_its_own(xp):
    forms = [
        await xp.gm.press("Award", await xp.gm.do("character show", who=who))
        for who in ("Ann", "Bob")
    ]
    assert len({form.result.modal["custom_id"] for form in forms}) == 2
    assert "Ann-R-ZAP-1 +2" in (await xp.gm.fill(forms[0])).text


async def test_a_menu_is_redrawn_so_that_the_same_choice_works_again(xp):
    screen, settings = await xp.gm.do("screen"), await xp.gm.do("game settings")
    for _ in range(2):
        assert "Specialties" in (await xp.gm.choose("Everything about", "Ann", screen)).text
        form = await xp.gm.choose("Change a setting", "window", settings)
        assert "now 20 s" in (await xp.gm.fill(form, value="20")).text


async def test_so_is_one_on_a_dm(t214):
    sheet = t214.ann.dms[0]
    held = next(p for p in sheet.parts if "options" in p)["options"][0]["label"]
    assert held.partition(":")[0] in (await t214.ann.choose("Swap Mutation", held, sheet)).text


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("214. That is the year", "214\\. That is the year"),
        ("one\n 2. two", "one\n 2\\. two"),
        ("see discord.gg/x", "see discord.\u200bgg/x"),
        ("you :skull: now", "you \\:skull: now"),
        ("at 10.30: go", "at 10.30: go"),
    ],
)
def test_typed_text_becomes_no_list_link_or_emoji(typed, sent):
    assert plain(typed) == sent


def test_the_harness_notices_what_it_is_there_for():
    def request(path, body):
        return SimpleNamespace(method="POST", path=path, json=body)

    empty = {"custom_id": "same", "title": "Form", "components": []}
    form = request("/interactions/1/t/callback", {"type": 9, "data": empty})
    card = {"components": [{"type": 10, "content": "<t:9999999999:R>"}]}
    env = SimpleNamespace(
        http_requests=[form, form, request("/channels/2/messages", card)],
        backend=SimpleNamespace(interactions={1: SimpleNamespace(type=5)}),
        now=utcnow,
    )
    found = " ".join(real_clients.faults(env))
    assert "the form has length 0" in found
    for fault in ("answered a form", "came twice", "no push text", "pinged", "would freeze"):
        assert fault in found
