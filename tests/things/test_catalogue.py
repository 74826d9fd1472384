"""The catalogue as pack data."""

import hashlib

import msgspec
import pytest

from bot.store.codec import decode_pack, encode
from rules.base.replies import Refusal
from rules.kernel.kit import Item
from rules.reading.pack_file.meaning import listed_codes
from rules.reading.pack_file.reader import checked, default_pack, digest, parts_of, read_pack
from rules.things.catalogue import is_consumable


def test_the_built_in_catalogue_is_large_and_sound():
    pack = default_pack()
    own = [name for name in pack.catalogue if name not in {*pack.weapons, *pack.armour}]
    assert len(own) >= 40
    assert all(pack.catalogue[name].truth for name in own)
    assert checked(parts_of(pack)) == pack


def test_a_pack_stored_without_a_catalogue_gets_the_built_in_one():
    stored = msgspec.to_builtins(read_pack(b"[house]\nration = 3", default_pack()))
    del stored["catalogue"], stored["forms"]
    pack = decode_pack(encode(stored))
    assert pack.catalogue == default_pack().catalogue
    assert digest(pack) == hashlib.sha256(encode(stored)).hexdigest()[:32]


def test_a_pack_adds_changes_and_replaces_things():
    typed = b"""[catalogue]
    grenade = { price = 1 }
    Stapler = { price = 9, clearance = "red", weapon = "s4m impact", specialty = "hand weapons" }
    """
    pack = read_pack(typed, default_pack())
    assert (pack.catalogue["Grenade"].price, pack.catalogue["Grenade"].consumable) == (1, True)
    weapon, armour = listed_codes(pack, "Stapler")
    assert (str(weapon), weapon.specialty, armour) == ("S4M impact", "Hand Weapons", None)
    emptied = read_pack(b'replace = ["catalogue"]\n[catalogue]', pack)
    assert decode_pack(encode(emptied)).catalogue == {}


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ('Mop = { weapon = "K3W" }', "Line 2: catalogue > Mop > weapon"),
        ("Hat = { price = 5 }", "lacks its clearance"),
        ('Hat = { price = 5, clearance = "Beige" }', "not “Beige”"),
        ("\n".join(f'n{n} = {{ price = 1, clearance = "Red" }}' for n in range(60)), "at most 100"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_cause(entries, cause):
    with pytest.raises(Refusal, match=cause):
        read_pack(f"[catalogue]\n{entries}".encode(), default_pack())


@pytest.mark.parametrize(
    ("item", "used_up"),
    [
        (Item("Grenade"), True),
        (Item("silence grenades"), True),
        (Item("Grenade launcher"), False),
        (Item("Pomegrenade"), False),
        (Item("Grenade", consumable=False), False),
        (Item("Mop", consumable=True), True),
    ],
)
def test_what_is_consumable(item, used_up):
    assert is_consumable(default_pack(), item) == used_up
