"""Which of a mission's characters a newcomer is offered."""

from rules.characters.editing import SetStat
from rules.characters.npcs import CreateNpc
from rules.seats.joining import Join
from tests.direct import ANN, BOB, CY, GWEN, Direct

SOURCE = "# Errand\n\n## Characters\n\n" + "".join(
    f"### {name}-R-ZAP-1\n\nViolence 8\n\n" for name in ("Ivy", "Jon", "Kit", "Lou")
)


def test_neither_a_claimed_one_nor_a_name_in_use_but_a_hidden_namesake_shows_nothing():
    direct = Direct(players=())
    direct.act(ANN, Join("Jon"))
    direct.act(GWEN, CreateNpc("Kit"))
    direct.load(SOURCE)
    direct.act(BOB, Join("Ivy"))
    direct.act(GWEN, SetStat("Ivy", "name", "Fern"))
    offered = direct.act(CY, Join()).reply.pregens
    assert [each.name for each in offered] == ["Kit-R-ZAP-1", "Lou-R-ZAP-1"]
