"""Stat blocks as players write them."""

import pytest

from rules.base.replies import Refusal
from rules.reading.full_names import split_name
from tests.missions.samples import block, notices


@pytest.mark.parametrize(
    "written",
    [
        "Violence 08 (Energy Weapons 12); all other skills 05",
        "VIOLENCE: 8 (energy weapons: 12), Other skills: 5",
        "**Violence** 08 [Energy Weapon 12]. All others 5.",
        "Skills: Violence=8, Energy Weapons=12, everything else 5",
        "- Violence 08\n  - Energy Weapons 12\n- All other skills 05",
        "Violence 8   Energy Weapons 12   All other skills 5",
        "Violence (8), Energy Weapons (12), all other skills (5)",
        "Violence – 8 | Energy Weapons – 12 | All other skills – 5",
        "| Skill | Rank |\n|---|---|\n| Violence | 8 |\n| Energy Weapons | 12 |\n| Others | 5 |",
        "| Violence | Energy Weapons | Others |\n|---|---|---|\n| 8 | 12 | 5 |",
        "```\nViolence 08 (Energy Weapons 12)\nall other skills 05\n```",
    ],
)
def test_ranks(written):
    read = block(f"Vic\n\n{written}")
    assert (read.name, read.skills, read.other_skills) == ("Vic", {"Violence": 8}, 5)
    assert [(s.name, s.rank, s.skill) for s in read.specialties] == [
        ("Energy Weapons", 12, "Violence")
    ]
    assert (read.notes, notices(f"Vic\n\n{written}")) == ("", "")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Bot Ops & Maintenance", "Bot Ops"),
        ("Vehicle Ops and Maintenance", "Vehicle Ops"),
        ("Chemical Eng.", "Chemical Engineering"),
        ("Demolitions", "Demolition"),
        ("Weapon and Armour Maintenance", "Weapon & Armor Maintenance"),
        ("Cbay", "C-Bay"),
    ],
)
def test_other_spellings_of_specialties(written, meant):
    assert [(s.name, s.rank) for s in block(f"{written} 11").specialties] == [(meant, 11)]


@pytest.mark.parametrize(
    ("written", "field", "value"),
    [
        ("Society: FCCCP", "society", "FCCC-P"),
        ("secret society: communist", "society", "Communists"),
        ("Service group: Tech", "service_group", "Technical Services"),
        ("Group: HPD&MC. Society: Psion", "service_group", "HPD & Mind Control"),
        ("Group: R&D. Violence 9", "skills", {"Violence": 9}),
        ("Group: Production, Logistics & Commissary", "service_group", "PLC"),
        ("Service group: Power Society: Psion", "service_group", "Power Services"),
        ("Society: Psion Mutant power: Charm", "mutation", "Charm"),
        ("Power: x-ray vision", "mutation", "X-Ray Vision"),
        ("Power: 12", "power", 12),
        ("Mutant power: Charm, Power 12", "power", 12),
        ("Mutation: Levitation", "mutation", "Levitation"),
        ("Mutation: spare elbows", "mutation", ""),
        ("Mutation: spare elbows", "mutation_card", "Spare Elbows"),
        ("Affiliation: Unhappy Few", "affiliation", "The Unhappy Few"),
        ("Credits: 1,000, Perversity 30", "credits", 1000),
        ("1,250 credits", "credits", 1250),
        ("Clearance: UV", "clearance", "Ultraviolet"),
        ("Skills: 7", "other_skills", 7),
        (
            "Secret skills: hacking 9, lip reading 14",
            "secret_skills",
            {"Hacking": 9, "Lip Reading": 14},
        ),
        ("Name: Vic-B-ZAP-4", "name", "Vic-B-ZAP-4"),
        ("Max – R – ZAP, a clerk", "name", "Max – R – ZAP"),
        ("Guard: Violence 9", "skills", {"Violence": 9}),
    ],
)
def test_labels(written, field, value):
    assert getattr(block(written), field) == value
    assert notices(written) == ""


def test_what_the_pack_lacks_is_kept_and_reported():
    text = "Vic\nSociety: Knitters\nMutant power: Glowing\nViolence 8 (Pie Throwing 14)"
    read = block(text)
    assert (read.society, read.mutation) == ("Knitters", "Glowing")
    assert [(s.name, s.rank, s.skill) for s in read.specialties] == [
        ("Pie Throwing", 14, "Violence")
    ]
    assert notices(text).splitlines() == [
        "Line 2: “Knitters” is kept as your own society.",
        "Line 3: “Glowing” is kept as your own mutation.",
        "Line 4: “Pie Throwing” is a specialty of your own.",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Violense 12",
        "Socety: Psion",
        "Stealth +5",
        "He keeps a knife (S5K)",
        "Secret skills: Knitting",
        "Power 3, Power 4",
    ],
)
def test_what_looks_like_a_stat_is_never_a_note_in_silence(line):
    assert notices(f"Vic\n{line}").startswith("Line 2: ")
    assert line.split()[-1] in block(f"Vic\n{line}").notes


def gear(text):
    return [
        (g.count, g.name, str(g.weapon or g.armour or ""), g.concealed, g.truth)
        for g in block(text).gear
    ]


@pytest.mark.parametrize(
    ("written", "item"),
    [
        ("Gear: laser pistol (W3K)", (1, "Laser pistol", "W3K energy", False, "")),
        ("Gear: truncheon (S4K)", (1, "Truncheon", "S4K impact", False, "")),
        ("Gear: Hand flamer S3K energy", (1, "Hand flamer", "S3K energy", False, "")),
        ("Gear: Mop (s5k, impact)", (1, "Mop", "S5K impact", False, "")),
        ("Weapon: S3K (impact)", (1, "S3K weapon", "S3K impact", False, "")),
        ("Gear: Red reflec", (1, "Red reflec", "E1", False, "")),
        ("Armor: I1", (1, "I1 armour", "I1", False, "")),
        ("Armour: apron (2)", (1, "apron", "2", False, "")),
        ("Gear: 2 grenades", (2, "grenades", "W3K impact area", False, "")),
        ("Gear: three knives", (3, "knives", "S5K impact", False, "")),
        ("Gear: pill x4", (4, "pill", "", False, "")),
        ("Gear: a key (concealed)", (1, "key", "", True, "")),
        ("Hidden gear:\n- key", (1, "key", "", True, "")),
        ("Gear: laser pistol with scope", (1, "laser pistol with scope", "W3K energy", False, "")),
        ("Violence 9; rifle (W3K)", (1, "rifle", "W3K energy", False, "")),
        ("Gear: Form B2", (1, "Form B2", "", False, "")),
        ("Gear: pen (really a bomb)", (1, "pen", "", False, "really a bomb")),
        ("Gear: pen - a bomb", (1, "pen", "", False, "a bomb")),
        ("Gear: pen (truth: ticks, then stops)", (1, "pen", "", False, "ticks, then stops")),
        ("Gear: pen. He chews it, daily.", (1, "pen", "", False, "")),
    ],
)
def test_gear(written, item):
    assert gear(written) == [item]


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("Violence 99", "Line 2: “Violence” must be from 0 to 40, not 99"),
        ("Violence -3", "must be from 0 to 40"),
        ("Power: 1,000", "must be from 0 to 40"),
        ("Gear: gun (K3W)", "minimum"),
        ("Gear: gun (X3K)", "not a code"),
        ("Gear: gun (W3K plasma)", "not a damage type"),
        ("Gear: vest (E12)", "not an armour code"),
        ("Gear: " + ", ".join("abcdefghijklmnop"), "at most 15"),
        ("Tic: " + "hum " * 100, "at most 300"),
    ],
)
def test_plainly_wrong_values_are_refused(written, cause):
    with pytest.raises(Refusal, match=cause):
        block(f"Vic\n{written}")


def test_another_games_figures_are_notes():
    text = "Inspector\nSTR 60, Power 65, Stealth 50\nWeapon: revolver (1d10)"
    assert (block(text).power, block(text).skills) == (None, {})
    assert "Stealth 50" in block(text).notes


@pytest.mark.parametrize(
    "written",
    [
        "Background: A clerk.\nSECRET is on the next line.",
        "Background: A clerk of many years in the Department of Forms\nSECRET has no full stop.",
        "Background: A clerk. GM: SECRET",
        "Background: A clerk GM note: SECRET. Orders: SECRET",
        "Background: A clerk (GM: SECRET (very)).",
        "Background: A clerk [he thinks; GM: SECRET].",
        "Background: A clerk. Secret: SECRET",
        "Background:\n\nA clerk.\n\nSECRET follows.",
        "Background: A clerk.\nGM: Her orders: SECRET",
        "Background: A clerk.\nGM: She has had a memo from the Department,\nOrders are SECRET",
        "Background: A clerk.\nGM:\n- Orders: SECRET\n- Gear: SECRET",
        "Background: A clerk.\nHer real orders: SECRET",
        "Background: A clerk.\nService group: PLC (SECRET)",
        "Background: A clerk.\nService group: PLC, but SECRET",
        "#### Background\nA clerk.\n#### Plans\nSECRET\n\nOrders: SECRET",
    ],
)
def test_the_gms_words_stay_out_of_what_a_player_gets(written):
    read = block(f"Vic\n{written}")
    assert read.background.startswith("A clerk")
    assert "SECRET" in read.notes
    told = (read.background, read.tic, read.orders, read.service_group, read.gear)
    assert "SECRET" not in repr(told)


def test_a_label_straight_after_a_list_has_its_own():
    assert [item[1] for item in gear("- Stealth 9\n**Gear**\n- mop\n- pail")] == ["mop", "pail"]


def test_a_sentence_that_an_editor_wrapped_is_whole():
    read = block("Background: You signed the last safety report of the\nLift Board, and then\n")
    assert read.background == "You signed the last safety report of the Lift Board, and then"


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("Vic-B-ZAP-4", ("Vic", "Blue", "ZAP", 4)),
        ("ann-r-zap", ("ann", "Red", "ZAP", None)),
        ("Sue-G", ("Sue", "Green", "", None)),
        ("Pat-KEY-1", ("Pat", "Infrared", "KEY", 1)),
        ("Pat-IR-KEY", ("Pat", "Infrared", "KEY", None)),
        ("Max – R – ZAP", ("Max", "Red", "ZAP", None)),
        ("Mary-Lou-UV-TOP-12", ("Mary-Lou", "Ultraviolet", "TOP", 12)),
        ("Mary-Lou", ("Mary-Lou", None, "", None)),
        ("Guard 2", ("Guard 2", None, "", None)),
    ],
)
def test_full_names(typed, parts):
    assert split_name(typed) == parts
