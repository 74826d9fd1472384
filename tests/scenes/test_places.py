"""A place keeps its NPCs and its Tension, whoever walks in or out."""

import pytest

from rules.characters.npcs import CreateNpc
from rules.scenes.scenes import SetScene
from tests.direct import GWEN, Direct
from tests.scenes.test_split_party import is_seen, thread_of


@pytest.fixture
async def lobby(xp):
    await xp.gm.do("scene", location="Lobby", tension=15)
    await xp.gm.do("character npc", name="Guard", count=2, reveal=True)
    return xp


async def test_the_guards_and_the_tension_stay_in_the_lobby(lobby):
    gm = lobby.gm
    await gm.do("scene", location="Sewers", who="Cy")
    left = await gm.do("scene", location="Vats", who="Ann, Bob")
    assert "Staying behind: Guard 1–2." in left.text
    assert "Lobby: Guard 1–2\n" in (await lobby.ann.do("team")).text
    back = await gm.do("scene", location="Lobby", who="Cy")
    assert "Tension 15. No ration was paid. Also there: Guard 1–2." in back.text
    assert "Lobby: Cy-R-ZAP-1, Guard 1–2 · Tension 15" in (await gm.do("screen")).text
    assert [await is_seen(lobby, player, 12) for player in lobby.players] == [False, False, True]
    await gm.do("scene", location="Sewers", who="Cy")
    together = await gm.do("scene", location="Vats")
    assert "together again. Brought here from elsewhere: Guard 1–2." in together.text


async def test_a_place_keeps_its_tension_when_its_last_npc_is_removed(lobby):
    gm = lobby.gm
    await gm.do("scene", location="Sewers", who="Cy")
    await gm.do("scene", location="Sewers", who="Ann, Bob")
    assert "Scene 2: Sewers" in (await gm.do("screen")).text
    for guard in ("Guard 1", "Guard 2"):
        await gm.do("character remove", who=guard)
    assert "Guard" not in (await gm.do("screen")).text
    assert "Tension 15" in (await gm.do("scene", location="lobby", who="Bob")).text


async def test_npcs_go_into_a_thread_with_their_place_and_do_not_keep_it(lobby):
    gm, thread = lobby.gm, await thread_of(lobby)
    await gm.do("scene", location="Sewers", who="Cy")
    await gm.do_in(thread, "scene", location="Lobby", who="Ann, Bob")
    assert "Lobby: Ann-R-ZAP-1, Bob-R-ZAP-1, Guard 1–2" in (await gm.do("screen")).text
    await gm.do("scene", location="Sewers", who="Ann, Bob")
    await gm.do_in(thread, "say", text="Drip.")
    assert "Drip." in lobby.last


def split(*cuts):
    game = Direct()
    game.act(GWEN, SetScene("Lobby", 15))
    game.act(GWEN, CreateNpc("Spy"))
    for cut in cuts:
        game.act(GWEN, cut)
    return game


def where(game, name):
    play, key = game.game.play, game.character(name).id
    scene = next((party.scene for party in play.apart if key in party.members), play.scene)
    return scene.location.text, scene.tension


AWAY = (SetScene("Sewers", 9, who="Cy"), SetScene("Bathroom", who="Cy"))


@pytest.mark.parametrize(
    ("cuts", "cy", "spy"),
    [
        ((*AWAY, SetScene("Sewers", who="Cy")), ("Sewers", 9), ("Lobby", 15)),
        ((*AWAY, SetScene("Sewers (Tension 9)", who="Cy")), ("Sewers", 9), ("Lobby", 15)),
        ((*AWAY, SetScene("Sewers", 3, who="Cy")), ("Sewers", 3), ("Lobby", 15)),
        ((*AWAY, SetScene("Sewers")), ("Sewers", 9), ("Sewers", 9)),
        ((*AWAY, SetScene("Lobby"), SetScene("Sewers")), ("Sewers", 0), ("Sewers", 0)),
        ((SetScene("Bath", 2, who="Cy"), SetScene("Bath", who="Spy")), ("Bath", 2), ("Bath", 2)),
        (
            (SetScene("Lobby", 2, who="Cy"), SetScene("Lobby", who="Cy")),
            ("Lobby", 2),
            ("Lobby", 15),
        ),
        ((SetScene("Sewers", 9), SetScene("Sewers", adjust=True)), ("Sewers", 9), ("Sewers", 9)),
        (
            (SetScene("Den", 9, who="Cy, Spy"), SetScene("Lair", adjust=True, who="Cy")),
            ("Lair", 9),
            ("Lair", 9),
        ),
        ((SetScene("Lair", adjust=True, who="Cy"),), ("Lair", 15), ("Lobby", 15)),
        (
            (SetScene("the LAIR", 1, who="Spy"), SetScene("The lair", who="Cy")),
            *[("The lair", 1)] * 2,
        ),
    ],
)
def test_who_ends_up_where(cuts, cy, spy):
    game = split(*cuts)
    assert (where(game, "Cy"), where(game, "Spy")) == (cy, spy)


def test_only_so_many_empty_places_are_remembered():
    game = split(*(SetScene(f"Room {n}", 1, who="Cy") for n in range(30)))
    assert [s.location.text for s in game.game.play.vacant] == [f"Room {n}" for n in range(5, 29)]


@pytest.mark.parametrize("lurks", [False, True])
async def test_where_a_player_comes_back_to_shows_no_hidden_npcs_move(lobby, lurks):
    await lobby.gm.do("character npc", name="Zed")
    await lobby.gm.do("scene", location="Sewers", who="Cy")
    await lobby.cy.do("leave")
    if lurks:
        await lobby.gm.do("scene", location="Vats", who="Zed")
    await lobby.cy.do("join")
    assert "Sewers" not in (await lobby.cy.do("team")).text
