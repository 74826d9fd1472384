"""A stat block while it is being read."""

import re
from typing import Any

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.reading.names import closest, fold, quoted
from rules.reading.spelling import SKILL_NAMES
from rules.reading.statlines.findings import Findings, bracketed, rejoined
from rules.reading.statlines.gear import items_in, read_item
from rules.reading.statlines.model import GearLine, Notice, SpecialtyLine
from rules.reading.statlines.ranks import OTHERS, WrittenRank, ranks_in

_HIGHEST = {"credits": limits.POINTS, "perversity": limits.POINTS}
_STAT_LIKE = re.compile(r"[^\W\d][\w&' -]{0,29}(:.+|[ +-]+[0-9][0-9d/%+-]*( \(.*\))?)")
_ARMS = re.compile(r"(?:[\w-]+ ){1,3}\((?:[OSWMDKV][0-9]+[OSWMDKV]|[EIB][0-9])\b[^()]*\)")
_CODE = re.compile(r"\b[OSWMDKV][0-9]{1,2}[OSWMDKV]\b")
_NOTHING = ("none", "nothing", "-", "no", "n/a", "unarmed")
WORN = re.compile(r"(?i)armou?r ([eib]?[0-9])")
MOST_SPECIALTIES = 2 * limits.OWN_SKILLS


class PartialBlock:
    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.line = 0
        self.values: dict[str, Any] = {}
        self.skills: dict[str, int] = {}
        self.specialties: dict[str, SpecialtyLine] = {}
        self.secret_skills: dict[str, int] = {}
        self.gear: dict[str, GearLine] = {}
        self.notes: list[str] = []
        self.mistakes: list[Notice] = []
        self.unlabelled: list[Notice] = []
        """Short clauses that are no ranks, and that the GM has not marked as notes."""
        self.numbers_only = False
        """Whether the present line has an aside, so that no name is taken from its loose text."""
        self.unread = 0
        """How many things looked like stats, but are none of ours."""
        self._skill = ""

    @property
    def is_paranoia(self) -> bool:
        """Whether it has a stat that only Paranoia has. Stealth and Power do not count."""
        secrets = {"society", "mutation", "service_group", "affiliation", "workers", OTHERS}
        return bool(secrets & set(self.values) or SKILL_NAMES.only_in_paranoia & set(self.skills))

    def keep(self, text: str, why: str = "was not understood") -> None:
        """Keep the text as a note, and tell the GM why."""
        self.notes.append(text)
        self.findings.tell(self.line, f"{quoted(text)} {why}, and is kept as a note.")

    def mistake(self, text: str, cause: str) -> None:
        self.notes.append(text)
        self.mistakes.append(Notice(self.line, cause))

    def put(self, store: dict[str, Any], key: str, value: object, text: str) -> None:
        if store.setdefault(key, value) != value:
            self.keep(text, "differs from what was given before")

    def read_ranks(self, text: str, *, own: bool = False) -> None:
        """Take the clauses that are ranks. With `own`, any name may be a specialty."""
        clauses = self.findings.clauses(text, self.line)
        found = [ranks_in(clause) for clause, _ in clauses]
        among_skills = any(rank.known in SKILL_NAMES.skills for ranks in found for rank in ranks)
        prose: list[tuple[str, str]] = []
        for (clause, end), ranks in zip(clauses, found, strict=True):
            if ranks and (own or all(rank.known for rank in ranks)):
                for rank in ranks:
                    self._rank(rank)
            elif worn := WORN.fullmatch(clause):
                self.read_gear(worn[1], "armour")
            elif ranks and among_skills and end != "." and self._skill and _is_name(ranks):
                self._rank(ranks[0])
            elif among_skills and _ARMS.fullmatch(clause) and not self.numbers_only:
                self._item(clause, "gear")
            else:
                prose.append((clause, end))
        self._prose(text if len(prose) == len(clauses) else rejoined(prose), prose, own=own)

    def _prose(self, text: str, clauses: list[tuple[str, str]], *, own: bool) -> None:
        stats = [clause for clause, _ in clauses if _looks_like_a_stat(clause)]
        self.unread += len(stats)
        if not self.numbers_only:
            self.unlabelled += [Notice(self.line, c) for c, _ in clauses if len(c) <= limits.TITLE]
        if stats or (own and text):
            shown = quoted(", ".join(stats) or text)
            self.findings.tell(self.line, f"{shown} is no stat that I know, and is kept as a note.")
        self.notes += [text] if text else []

    def _in_range(self, rank: WrittenRank, highest: int = limits.RANK) -> bool:
        if not 0 <= rank.number <= highest:
            cause = f"{quoted(rank.written)} must be from 0 to {highest:,}, not {rank.number:,}."
            self.mistake(f"{rank.written} {rank.number}", cause)
        return 0 <= rank.number <= highest

    def _rank(self, rank: WrittenRank) -> None:
        self.findings.count(self.line)
        name, text = rank.known, f"{rank.written} {rank.number}"
        if not self._in_range(rank, _HIGHEST.get(name or "", limits.RANK)):
            return
        if name in SKILL_NAMES.skills:
            self.put(self.skills, name, rank.number, text)
            self._skill = name
        elif name is None or name in SKILL_NAMES.skill_of:
            self._specialty(rank, text)
        else:
            self.put(self.values, name, rank.number, text)
        if rank.inside and name in SKILL_NAMES.skills:
            self.read_ranks(rank.inside, own=True)
        elif rank.inside:
            self.keep(f"{text} ({rank.inside})", "has a remark")

    def _specialty(self, rank: WrittenRank, text: str) -> None:
        name = rank.known or rank.written
        if len(name) > limits.TITLE:
            self.keep(text, f"has a name of more than {limits.TITLE} characters")
        elif len(self.specialties) >= MOST_SPECIALTIES and fold(name) not in self.specialties:
            self.mistake(text, f"A character has at most {MOST_SPECIALTIES} specialties.")
        else:
            specialty = SpecialtyLine(
                name, rank.number, SKILL_NAMES.skill_of.get(name, self._skill)
            )
            self.put(self.specialties, fold(name), specialty, text)
            if not rank.known:
                guess = closest(name, SKILL_NAMES.all)
                hint = f" Did you mean {guess}?" if guess else ""
                self.findings.tell(self.line, f"{quoted(name)} is a specialty of your own.{hint}")

    def read_secret_skills(self, text: str) -> None:
        for clause, _ in self.findings.clauses(text, self.line):
            ranks = ranks_in(clause)
            if not ranks and fold(clause) not in _NOTHING:
                self.keep(clause, "is not a secret skill with its rank")
            for rank in filter(self._in_range, ranks):
                self._secret_skill(rank, clause)

    def _secret_skill(self, rank: WrittenRank, clause: str) -> None:
        name = rank.known or self.findings.names("secret_skills").find(rank.written) or rank.written
        if len(name) > limits.TITLE or (rank.known and name not in SKILL_NAMES.skill_of):
            self.keep(clause, "cannot be a secret skill")
        elif len(self.secret_skills) >= limits.OWN_SKILLS:
            self.mistake(clause, f"A character has at most {limits.OWN_SKILLS} secret skills.")
        else:
            self.put(self.secret_skills, name, rank.number, clause)
            self.notes += [clause] if rank.inside else []

    def read_gear(self, text: str, field: str) -> None:
        """Read items up to the first full stop, and what follows as ranks."""
        clauses = self.findings.clauses(text, self.line)
        for index, (clause, end) in enumerate(clauses):
            if any(rank.known for rank in ranks_in(clause)[:1]):
                self.read_ranks(clause)
            elif fold(clause) not in _NOTHING:
                for each in items_in(clause, self.line, self.findings):
                    self._item(each, field)
            elif field == "weapon":
                self._item(self.findings.pack.house.unarmed, field)
            if end == "." and clauses[index + 1 :]:
                self.read_ranks(rejoined(clauses[index + 1 :]))
                break

    def _item(self, text: str, field: str) -> None:
        self.findings.count(self.line, text.count(" "))
        try:
            item = read_item(text, self.line, self.findings, worn=field == "armour")
        except Refusal as refusal:
            self.mistake(text, str(refusal))
            return
        if item is None:
            self.keep(text, f"is no item with a name of up to {limits.TITLE} characters")
        elif len(self.gear) >= limits.GEAR - 1 and not self._has_room_for(item):
            self.mistake(text, f"A character carries at most {limits.GEAR} things, one a weapon.")
        else:
            item = replace(item, concealed=item.concealed or field == "concealed")
            if field in ("weapon", "armour") and not (item.weapon or item.armour):
                self.findings.tell(
                    self.line, f"{quoted(item.name)} has no code, so it is plain gear."
                )
            self.put(self.gear, fold(item.name), item, text)

    def _has_room_for(self, item: GearLine) -> bool:
        """The last place is kept for the weapon that everyone is issued."""
        armed = any(each.weapon and not each.concealed for each in (*self.gear.values(), item))
        return armed and len(self.gear) < limits.GEAR


def _is_name(ranks: list[WrittenRank]) -> bool:
    """`Juggling 12`, but not `HP 12` or `he lives on level 12`."""
    name = ranks[0].written
    return len(ranks) == 1 and name[0].isupper() and not name.isupper() and len(name.split()) <= 4


def _looks_like_a_stat(clause: str) -> bool:
    if _CODE.search(clause) or re.search(rf"\b(?:{'|'.join(SKILL_NAMES.skills)}):? ?[0-9]", clause):
        return True
    if len(clause) > limits.NOTE or not _STAT_LIKE.fullmatch(clause):
        return False
    return len(re.split("[:0-9]", bracketed(clause)[0])[0].split()) <= 3
