"""Whatever a parser is fed, it gives a value or a refusal with something to say."""

import gzip
import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import legacy
from bot.files import archive
from rules.admin.transfer import Export, rehomed
from rules.base.replies import Refusal
from rules.kernel.dice import roll_expression
from rules.reading.codes import parse_armour, parse_code, parse_weapon
from rules.reading.names import choose
from rules.reading.pack_file.reader import default_pack, read_pack
from tests import monkey
from tests.dice import ScriptedDice
from tests.direct import GWEN, PLACE, Direct
from tests.reading.test_packs import SAMPLE


def value_or_refusal(parse, *arguments):
    try:
        value = parse(*arguments)
    except Refusal as refusal:
        value, message = None, str(refusal)
    else:
        message = "accepted"
    assert 0 < len(message) < 1000
    return value


@given(st.text() | st.text("OSWMDKVPCBTEwk0123456789 -+impactEIB٣²", max_size=12))
def test_codes(text):
    if weapon := value_or_refusal(parse_weapon, text):
        assert parse_weapon(str(weapon)) == weapon
    if armour := value_or_refusal(parse_armour, text):
        assert parse_armour(str(armour)) == armour
    if charge := value_or_refusal(parse_code, text, "treason"):
        assert charge.minimum <= charge.maximum


@given(st.text() | st.text("0123456789dD+- %²", max_size=14))
def test_dice(text):
    dice = ScriptedDice()
    rolled = value_or_refusal(roll_expression, text, dice)
    assert (
        (1 <= len(dice.thrown) <= 100 and max(dice.thrown) <= 1000) if rolled else not dice.thrown
    )


@pytest.mark.parametrize(
    ("text", "total"), [("2d6+1", 8), (" 2 D 6 - 1", 6), ("d6", 3), ("10-d6", 7), ("d6-d6", -1)]
)
def test_dice_totals(text, total):
    dice = ScriptedDice()
    dice.d6(3, 4)
    assert roll_expression(text, dice).total == total


@pytest.mark.parametrize(
    "text", ["101d6", "60d6+60d6", "d1001", "0d6", "d0", "7", "2d6 1", "d6+", ""]
)
def test_dice_past_the_limits(text):
    with pytest.raises(Refusal):
        roll_expression(text, ScriptedDice())


def test_an_exact_name_beats_a_prefix_and_an_unclear_one_lists_the_candidates():
    names = ["Ann", "Anna", "Zoë", "Weapon & Armor Maintenance"]
    assert [choose(t, names, "x") for t in ("ANN", "anna", "zoe", " weapon & armour")] == names
    with pytest.raises(Refusal, match="could be Ann, Anna"):
        choose("an", names, "x")


@given(
    st.binary(max_size=60) | st.text(max_size=20).map(str.encode),
    st.integers(0, len(SAMPLE)),
    st.integers(0, 12),
)
def test_packs(noise, at, cut):
    clean = SAMPLE.encode()
    value_or_refusal(read_pack, clean[:at] + noise + clean[at + cut :], default_pack())


@cache
def exported(system):
    direct = Direct(system)
    for _ in monkey.play(direct, 5, 120, skip=("End", "Handover")):
        pass
    return legacy.write(direct.act(GWEN, Export()).reply, direct.journal())[0]


@given(st.integers(0, 10**6), st.binary(max_size=4), st.booleans())
def test_damaged_exports(at, noise, cut_short):
    packed = exported("xp")
    at %= len(packed)
    damaged = packed[:at] + noise + (b"" if cut_short else packed[at + len(noise) :])
    if restored := value_or_refusal(legacy.read, damaged):
        assert restored == legacy.read(packed)


def places(value):
    children = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, child in children:
        yield value, key
        yield from places(child)


NONSENSE = st.sampled_from(
    [None, -1, 0, 7, 10**30, "", "gm", "x|y", "y" * 5000, [], {}, True, "214"]
)


@pytest.mark.parametrize("system", ["xp", "214"])
@given(where=st.integers(0, 10**6), nonsense=NONSENSE, in_state=st.booleans())
def test_an_edited_export_is_refused_or_plays_on(system, where, nonsense, in_state):
    document = json.loads(gzip.decompress(exported(system)))
    spots = list(places(document["game"] if in_state else document))
    holder, key = spots[where % len(spots)]
    holder[key] = nonsense
    if restored := value_or_refusal(legacy.read, json.dumps(document).encode()):
        direct = Direct(
            game=rehomed(restored.game, "abc", GWEN, PLACE, 2 * 10**12), journal=restored.journal
        )
        assert sum(not refused for *_, refused in monkey.play(direct, where, 25)) > 0


def test_old_history_is_left_out_until_the_export_can_be_imported(monkeypatch):
    direct = Direct()
    for _ in monkey.play(direct, 1, 400, skip=("End", "Handover")):
        pass
    bare = gzip.decompress(legacy.write(direct.act(GWEN, Export()).reply, ())[0])
    monkeypatch.setattr(archive, "MOST_UNPACKED", len(bare) + 20_000)
    packed, kept = legacy.write(direct.act(GWEN, Export()).reply, direct.journal())
    assert 0 < kept < direct.game.entries
    assert legacy.read(packed).journal == direct.journal()[-kept:]


def test_a_small_file_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="at most 32 MiB"):
        legacy.read(gzip.compress(b" " * (archive.MOST_UNPACKED + 1), 1))
