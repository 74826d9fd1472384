"""Drawn missions: playing one to its end, its orders, redrawing it, and complications."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from bot.cards import card
from bot.cards.card import fits
from rules.characters.editing import SetStat
from rules.kernel.shelf import StoredShelf, Used
from rules.kernel.turn import Caller
from rules.missions.generator.choosing import draw_mission
from rules.missions.generator.pools import EntryDeck
from rules.missions.generator.script import write_mission
from rules.missions.play.complications import OfferComplication
from rules.missions.play.editing import EditPage
from rules.missions.play.generating import DraftMission, RedrawOrder
from rules.missions.play.loading import LoadShipped, shipped
from rules.missions.play.page_card import TurnTo
from rules.missions.play.sending import SendAllOrders
from rules.missions.play.showing import Present
from rules.missions.play.staging import BeginScene
from rules.notes.secret_orders import SecretOrders
from rules.reading.pack.table_schema import built_in_tables, examples
from rules.reading.pack_file.blanks import blanks_in
from rules.reading.pack_file.reader import default_pack
from rules.seats.joining import Join
from tests.dice import ScriptedDice
from tests.direct import ANN, BOB, GWEN, Direct
from tests.monkey import buttons_on
from tests.table import downloads, joined

TABLES = built_in_tables()
FIXTURES = Path(__file__).parents[2] / "fixtures"


def team_of(players, system):
    direct = Direct(system, players=(), dice=ScriptedDice(players))
    for number in range(players):
        name = f"Player{chr(ord('a') + number)}"
        direct.act(Caller(100 + number, name), Join(name, "ZAP"))
    return direct


def offered(page, *kinds):
    shown = card.render(page)
    assert fits([shown])
    return [b.action for b in buttons_on([shown]) if isinstance(b.action, kinds)]


def send_orders(direct, page):
    outcome = direct.act(GWEN, offered(page, SendAllOrders)[0])
    return [entry.event for entry in outcome.entries if isinstance(entry.event, SecretOrders)]


@pytest.mark.parametrize("players", range(1, 13))
def test_a_drawn_mission_plays_to_its_end(players):
    direct = team_of(players, "214" if players % 3 == 0 else "xp")
    page = direct.act(GWEN, DraftMission()).reply
    orders = send_orders(direct, page)
    assert len({order.text.text for order in orders}) == players
    assert all(order.rival or "the observer" in order.text.text.lower() for order in orders)
    while True:
        while page.scene and page.scene.prepared and not page.scene.begun:
            page = direct.act(GWEN, offered(page, BeginScene)[0]).reply
        for reading in offered(page, Present):
            page = direct.act(GWEN, reading).reply
        if not page.next:
            break
        page = direct.act(GWEN, TurnTo(page.ref, page.next)).reply
    assert direct.game.play.scene.number == 7
    assert direct.game.play.scene.location.text in {d.place for d in TABLES.debriefings.values()}
    assert not offered(page, SendAllOrders)


def test_twelve_players_get_no_order_twice_in_ten_missions():
    direct, tasks = team_of(12, "xp"), []
    for _ in range(10):
        page = direct.act(GWEN, DraftMission(new=True)).reply
        assert not any(part.repeat for part in page.parts)
        tasks += [order.text.text.split("\n\n")[1] for order in send_orders(direct, page)]
    assert len(set(tasks)) == len(tasks) == 120


def test_an_order_does_not_depend_on_a_teammates_society():
    received = []
    for bobs in ("Mystics", "PURGE"):
        direct = Direct(players=(ANN, BOB))
        direct.act(GWEN, SetStat("Ann", "society", "Mystics"))
        direct.act(GWEN, SetStat("Bob", "society", bobs))
        page = direct.act(GWEN, DraftMission()).reply
        assert bool(page.clashes) == (bobs == "Mystics")
        received.append(send_orders(direct, page)[0])
    assert received[0] == received[1]


async def source(table):
    reply = await table.gm.press("Download", await table.gm.do("mission"))
    return (await downloads(reply)).popitem()[1].decode()


def rival_of(player):
    return re.search(r"(Ann|Bob|Cy|Dee)-R-ZAP-1", player.dms[-1].text)[1]


async def test_one_tap_sends_colliding_orders_in_each_societys_voice(xp):
    await xp.seat("Dee")
    societies = {"Ann": "Communists", "Bob": "Humanists", "Cy": "PURGE", "Dee": "Knitters"}
    for name, society in societies.items():
        await xp.set(name, society=society)
    seen = xp.channel_text
    page = await xp.gm.do("mission")
    assert "The truth." in page.text
    await xp.gm.press("Send all orders", page)
    assert "Comrade!" in xp.ann.dms[-1].text
    assert re.search(r"Item \d", xp.bob.dms[-1].text)
    assert any(line in xp.dee.dms[-1].text for line in TABLES.voices["Anyone"].closings)
    for player in xp.players:
        assert f"Secret orders from {societies[player.name]}" in player.dms[-1].text
        assert "You have succeeded if" in player.dms[-1].text
        assert rival_of(getattr(xp, rival_of(player).lower())) == player.name
    assert xp.channel_text == seen
    assert not re.search("Ann-|Bob-|Cy-|Dee-", await source(xp))
    quarrel = await xp.gm.choose("Contents", "11.", await xp.gm.do("mission"))
    assert quarrel.text.count("✓ sent") == 2


async def test_orders_follow_the_team_as_it_changes(table):
    await table.start(names=())
    await table.gm.do("mission")
    for name in ("Ann", "Bob"):
        await table.seat(name)
        await table.set(name, society="Mystics")
    page = await table.gm.do("mission")
    assert "are both in Mystics, and have opposite orders" in page.text
    page = await table.gm.press("Another order for", page)
    assert "opposite orders" not in page.text
    await table.gm.press("Send all orders", page)
    assert (rival_of(table.ann), rival_of(table.bob)) == ("Bob", "Ann")
    assert (await source(table)).count("### Quarrel") == 2

    page, mail = await table.gm.do("mission"), len(table.ann.dms)
    await table.seat("Cy")
    await table.gm.press("Send all orders", await table.gm.press("Next", page))
    assert rival_of(table.cy) in ("Ann", "Bob")
    assert len(table.ann.dms) == mail

    await table.set("Ann", society="Communists")
    await table.gm.do("character remove", who="Bob")
    await table.gm.press("Send all orders", await table.gm.do("mission"))
    assert "Comrade!" in table.ann.dms[-1].text
    assert rival_of(table.ann) == "Cy"


async def test_a_downloaded_mission_deals_its_quarrels_in_another_game_too(xp):
    await xp.gm.do("mission")
    text = await source(xp)
    await xp.gm.do("mission", new=True)
    preview = await xp.gm.do("mission", file=("drawn.md", text.encode()))
    assert "Line" not in preview.text
    await xp.gm.press("Send all orders", await xp.gm.press("Confirm", preview))
    assert sum("You have succeeded if" in player.dms[-1].text for player in xp.players) == 3
    assert len({player.dms[-1].text for player in xp.players}) == 3


async def test_a_mission_downloaded_before_anyone_joined_has_orders_for_all_who_come(table):
    await table.start(names=())
    text = await source(table)
    await table.gm.press("End the game", await table.gm.do("game end"))
    await table.start(names=())
    await table.gm.press("Confirm", await table.gm.do("mission", file=("a.md", text.encode())))
    for name in ("Ann", "Bob", "Cy"):
        await table.seat(name)
    await table.gm.press("Send all orders", await table.gm.do("mission"))
    assert all("You have succeeded if" in player.dms[-1].text for player in table.players)


@pytest.mark.parametrize("players", [3, 7, 12])
def test_a_download_gets_more_quarrels_that_need_none_of_its_names(players):
    text = write_mission(draw_mission(EntryDeck(ScriptedDice(players), Used()), default_pack(), 1))
    direct = team_of(players, "xp")
    sent = [order.text.text for order in send_orders(direct, direct.load(text))]
    assert len(set(sent)) == players
    assert blanks_in(" ".join(sent)) == {"rival"}


def test_a_gms_own_quarrels_are_not_added_to_even_if_the_tables_have_their_title():
    direct = Direct()
    page = direct.load("# Mine\n## Orders\n### Quarrel: The speech\nFirst: Talk.\nSecond: Don't.")
    assert len(send_orders(direct, page)) == 2
    assert not offered(direct.act(GWEN, DraftMission()).reply, SendAllOrders)


async def test_what_the_outfitter_has_is_issued_and_what_an_order_encloses_arrives(xp):
    pack = "\n".join(examples()[table] for table in ("outfitters", "quarrels"))
    await xp.gm.press("Confirm", await xp.gm.do("game pack", file=("p.toml", pack.encode())))
    page = await xp.gm.press("Send all orders", await xp.gm.do("mission"))
    page = await xp.gm.choose("Contents", "5. Gear", page)
    await xp.gm.fill(await xp.gm.press("Issue gear", page), items=["Blaster"], who="Ann")
    assert "Blaster" in xp.channel_text
    for player in xp.players:
        has_it = "cushion" in (await player.do("gear")).text
        assert has_it == ("Sit on any hat" in joined(player.dms))
    assert "cushion" in joined(dm for player in xp.players for dm in player.dms)
    assert "cushion" not in xp.channel_text


async def test_a_redraw_keeps_the_rest_and_asks_before_it_discards_the_gms_words(xp):
    seen, page = xp.channel_text, await xp.gm.do("mission")
    page = await xp.gm.press("Next", page)
    page = await xp.gm.fill(await xp.gm.press("Edit", page), text="## Alert\n> Come here.")
    before = await source(xp)
    page = await xp.gm.choose("Redraw", "Scene 2", await xp.gm.press("Back", page))
    after = await source(xp)
    assert "Scene 2: " in page.text
    assert after != before
    earlier = [re.sub(r"(?s)## Gear.*?## |## Scene 2.*", "", text) for text in (before, after)]
    assert earlier[0] == earlier[1]
    assert "> Come here." in after

    question = await xp.gm.choose("Redraw", "Premise", await xp.gm.choose("Contents", "1.", page))
    assert "discards what you wrote on “Alert”" in question.text
    assert await source(xp) == after
    twice = xp.stale(question.shown)
    await xp.gm.press("Confirm", question)
    assert "Come here" not in await source(xp)
    await xp.refused(twice.press(xp.gm, "Confirm"), "out of date")
    assert xp.channel_text == seen


async def test_redrawn_orders_are_sent_again(xp):
    page = await xp.gm.press("Send all orders", await xp.gm.do("mission"))
    first = [player.dms[-1].text for player in xp.players]
    await xp.gm.press("Send all orders", await xp.gm.choose("Redraw", "All orders", page))
    assert not {player.dms[-1].text for player in xp.players} & set(first)


def test_another_order_is_not_in_the_voice_of_the_retitled_quarrel_that_it_replaces():
    direct = team_of(2, "xp")
    page = direct.act(GWEN, DraftMission()).reply
    send_orders(direct, page)
    key = next(each.key for each in page.nearby if "Quarrel" in each.title.text)
    form = direct.act(GWEN, EditPage(page.ref, key)).reply
    text = form.fields[0].value.replace("Quarrel: ", "Quarrel: New ")
    page = direct.act(GWEN, replace(form.submit, text=text)).reply
    who = page.dealt[0].who.id
    assert direct.answer(StoredShelf()).current.deals[who].dealt_as
    direct.act(GWEN, RedrawOrder(page.ref, who, page.draw))
    assert not direct.answer(StoredShelf()).current.deals[who].dealt_as


async def test_the_gm_is_told_when_a_table_runs_out(xp):
    pack = f'{examples()["premises"]}\n[tables]\nonly_mine = ["premises"]'
    await xp.gm.press("Confirm", await xp.gm.do("game pack", file=("p.toml", pack.encode())))
    first = await xp.gm.do("mission")
    assert "The Spare Key" in first.text
    assert "run out" not in first.text
    await xp.refused(xp.gm.choose("Redraw", "Premise", first), "nothing else to draw")
    await xp.room.restart()
    again = await xp.gm.do("mission", new=True)
    assert "run out, so this game has had these before: premise." in again.text


async def test_a_complication_is_the_gms_alone_until_it_is_posted(xp):
    page = await xp.gm.choose("Contents", "6.", await xp.gm.do("mission"))
    seen = xp.channel_text
    offer = await xp.gm.press("Complication", page)
    first = offer.text
    offer = await xp.gm.press("Another", offer)
    assert offer.text != first
    assert "Discarded" in (await xp.gm.press("Discard", offer)).text
    assert xp.channel_text == seen
    offer = await xp.gm.press("Complication", page)
    says, then = re.search(r"> (.*)\n.*Only you\n(.*)", offer.text).groups()
    twice = xp.stale(offer.shown)
    assert then in (await xp.gm.press("Post", offer)).text
    assert xp.last.endswith(f"The Computer\n> {says}")
    await xp.refused(twice.press(xp.gm, "Post"), "posted already")


def test_a_written_mission_is_offered_only_complications_that_need_no_drawn_names():
    direct = Direct()
    page = direct.act(GWEN, LoadShipped(next(iter(shipped())))).reply
    usable = [each for each in TABLES.interruptions.values() if "{" not in each.says + each.then]
    offers = [direct.act(GWEN, OfferComplication(page.ref)).reply for _ in usable]
    assert {offer.says for offer in offers} == {each.says for each in usable}


async def test_a_card_from_before_anyone_joined_sends_everyone_orders(table):
    await table.start(names=())
    early = await table.gm.do("mission")
    for name in ("Ann", "Bob", "Cy"):
        await table.seat(name)
    await table.gm.press("Send all orders", early)
    assert all(rival_of(player) != player.name for player in table.players)


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("format-1-*.json.gz")), ids=lambda f: f.name)
async def test_a_game_from_the_first_release_draws_whole_missions(table, file):
    await table.gm.do("game import", file=(file.name, file.read_bytes()))
    page = await table.gm.do("mission", new=True)
    if table.gm.can_press("Confirm", page):
        await table.gm.press("Confirm", page)
    text = await source(table)
    assert text.count("**Clue.**") == 3
    assert "### Quarrel" in text


async def test_what_a_game_has_had_travels_with_its_export(xp):
    titles = [(await source(xp)).partition("\n")[0]]
    exported = await downloads(await xp.gm.do("game export"))
    await xp.gm.press("End the game", await xp.gm.do("game end"))
    await xp.gm.do("game import", file=next(f for f in exported.items() if "json" in f[0]))
    for _ in range(len(TABLES.premises) - 1):
        await xp.gm.do("mission", new=True)
        titles.append((await source(xp)).partition("\n")[0])
    assert sorted(titles) == sorted(f"# {name}" for name in TABLES.premises)
