from collections import Counter

from rules.characters.editing import Reroll
from rules.kernel.turn import Caller
from rules.reading.pack_file.reader import checked, default_pack, parts_of
from rules.seats.joining import Join
from rules.xp.skills import rank
from rules.xp.state import SKILLS
from tests.dice import ScriptedDice
from tests.direct import ANN, GWEN, Direct


def test_every_troubleshooter_is_whole_and_one_in_twenty_is_a_spy():
    direct, groups = Direct(players=[ANN]), Counter()
    for _ in range(600):
        direct.act(GWEN, Reroll("Ann"))
        ann = direct.character("Ann")
        groups["spy" if ann.spy else ann.service_group] += 1
        assert (ann.clearance, ann.access, ann.clones, ann.credits, ann.perversity) == (
            "Red",
            1,
            6,
            1000,
            25,
        )
        assert 8 <= ann.power <= 20
        assert list(ann.skills) == list(SKILLS)
        assert len(ann.secret_skills) == 3
        assert [item.name for item in ann.gear] == ["Laser pistol"]
        assert ann.service_group != "Industrial spy"
        strong = Counter(s.skill for s in ann.specialties.values() if s.kind == "common")
        weak = Counter(s.skill for s in ann.specialties.values() if s.kind == "weak")
        assert (strong.total(), weak.total()) == (5, 3)
        assert not weak - strong
        for name, specialty in ann.specialties.items():
            assert rank(ann, name) == (
                1 if specialty.kind == "weak" else ann.skills[specialty.skill] + 4
            )
        assert rank(ann, "Energy Weapons") == ann.skills["Violence"] + 4
    assert 15 < groups["spy"] < 45
    assert 65 < groups["PLC"] < 115


def test_six_players_have_six_duties():
    direct = Direct(players=[Caller(n, f"P{n}") for n in range(10, 16)])
    assert len({c.duty for c in direct.game.play.characters.values()}) == 6


def test_secrets_are_drawn_independently_even_from_dice_that_never_vary():
    dice = ScriptedDice()
    dice.roll = lambda sides: 1
    direct = Direct(dice=dice)
    assert direct.character("Ann").society == direct.character("Bob").society


def test_discord_names_become_usable_and_distinct():
    direct = Direct(players=[])
    for user, name in enumerate(["Sam Smith", "sam", "GM", "\u200b", "a,b"], start=10):
        outcome = direct.act(Caller(user, name), Join())
        if not outcome.changed:
            direct.act(Caller(user, name), outcome.reply.offers[0].action)
    names = [c.name for c in direct.game.play.characters.values()]
    assert names == ["Sam", "Pat", "Lee", "Kit", "a"]


def test_the_built_in_pack_passes_its_own_checks():
    pack = default_pack()
    assert checked(parts_of(pack)) == pack
    assert sum(group.weight for group in pack.service_groups.values()) == 20
    assert len(pack.charges) == 13
    assert min(map(len, (pack.mutation_cards, pack.affiliation_cards, pack.workers_cards))) >= 12
