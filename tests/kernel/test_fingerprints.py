"""The hashes that buttons hold outlive changes to what they are made from."""

import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import defstruct, field
from msgspec.structs import astuple

from rules.base.fingerprints import key_of
from rules.base.values import Who, Words
from rules.kernel.campaign import Judgement, PublicVerdict
from rules.kernel.shelf import StoredPicture
from rules.missions.document.model import CastMember, WrittenScene

RELEASED = [
    (
        WrittenScene("Lab", cast=(CastMember("Otis"),)),
        (
            "WrittenScene(location='Lab', location_is_heading=False, tension=None, "
            "cast=(CastMember(npc='Otis', count=1),))"
        ),
    ),
    (Who("a", "Ann"), "Who(id='a', name='Ann', clearance='Red', sector='', clone=1)"),
    (Words("It's"), """Words(text="It's", by='', from_note=False, from_chat=False)"""),
    (
        Judgement(PublicVerdict()),
        "Judgement(sentence=PublicVerdict(measures=(), fine=0, remarks=None), orders='')",
    ),
    (StoredPicture("ab", "png", 0), "StoredPicture(digest='ab', type='png', size=0)"),
]


def released_key(text):
    return hashlib.blake2s(text.encode(), digest_size=4).hexdigest()


@pytest.mark.parametrize(("value", "hashed"), RELEASED)
def test_a_new_field_changes_no_key_until_it_is_used(value, hashed):
    kind = type(value)
    added = [("mood", str, ""), ("tags", dict, field(default_factory=dict))]
    later = defstruct(kind.__name__, added, bases=(kind,))
    assert key_of(value) == key_of(later(*astuple(value))) == released_key(f"({hashed},)")
    assert key_of(later(*astuple(value), mood="grim")) != key_of(value)


plain_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(st.lists(plain_values, max_size=3))
def test_plain_values_keep_their_released_keys(parts):
    assert key_of(*parts) == released_key(repr(tuple(parts)))


def test_a_value_with_no_fixed_order_has_no_key():
    with pytest.raises(TypeError, match="set"):
        key_of({"a", "b"})
