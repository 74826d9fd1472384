"""The stats whose value is a name: a society, a mutation, a service group, a card."""

import re
from typing import NamedTuple

from rules.base import limits
from rules.reading.full_names import CLEARANCE_SPELLINGS
from rules.reading.names import quoted
from rules.reading.statlines.draft import PartialBlock
from rules.reading.statlines.findings import BEFORE_A_REMARK, Findings, bracketed, rejoined

PARTS = {
    "service_group": ("service_groups", "service group"),
    "society": ("societies", "society"),
    "mutation": ("mutations", "mutation"),
    "duty": ("duties", "duty"),
    "mutation_card": ("mutation_cards", "mutation"),
    "affiliation": ("affiliation_cards", "affiliation"),
    "workers": ("workers_cards", "Loyal Workers card"),
}
"""By field: the part of the pack that lists its values, and what one is called."""
_XP_TWINS = {"mutation_card": "mutation", "affiliation": "society"}
_CARDS = ("mutation_card", "affiliation", "workers")
_MOST_FACETS = 4
_COVER = re.compile(
    r"(?i)(?:spy(?:ing)?|undercover|cover|posing|planted|agent)(?: is| as| at| on| in| inside|:)?"
    r" (?!for |of )(.+)"
)
_EMPLOYER = re.compile(
    r"(?i)(?:an? )?(?:(?:secretly|really|undercover) )?"
    r"(?:spy(?:ing)?|spies|undercover|agent|mole|work(?:s|ing)) (?:for|of) (.+)"
)
_LISTED_EMPLOYER = re.compile(
    r"(?i)(?:(?:secretly|really|undercover) )?(?:an? )?(.+?)(?: undercover)?(?: agent| spy| mole)?"
)
_COVERT = re.compile(r"(?i)\b(?:spy|spying|spies|undercover|agents?|mole|posing|secretly|really)\b")
_SEX = re.compile(r"(?i)^(?:fe)?male ")


class Agent(NamedTuple):
    """What `IntSec (spying on PLC)` says, and whatever was written after that."""

    employer: str
    cover: str
    rest: str


def read_named(draft: PartialBlock, field: str, label: str, text: str) -> None:
    """The name ends with its clause, since what follows may be for the GM alone."""
    listed = field in PARTS and draft.findings.names(PARTS[field][0]).find(text)
    clauses = [(listed, "")] if listed else draft.findings.clauses(text, draft.line)
    if not clauses:
        return
    name, remark = _name_and_remark(clauses[0][0])
    if not name or len(name) > limits.TITLE:
        draft.keep(label + text, f"needs a name of up to {limits.TITLE} characters")
        return
    if field == "clearance":
        _clearance(draft, name, label + text)
    elif field == "name":
        draft.put(draft.values, field, name, label + name)
    elif field == "service_group" and (agent := agent_in(clauses, draft.findings)):
        _employ(draft, agent, label + text)
        draft.read_ranks(agent.rest)
        return
    elif field == "service_group" and not listed and _may_name_an_employer(clauses, draft.findings):
        # Read as a name and a remark, it would tell the table whom they really work for.
        draft.keep(label + text, "has no listed service group as its cover")
        return
    elif _choose(draft, field, label, name) and field in _CARDS and _facets(draft, name, remark):
        remark = ""
    if remark:
        draft.keep(f"{name}: {remark}", "has a remark")
    draft.read_ranks(rejoined(clauses[1:]))


def _name_and_remark(clause: str) -> tuple[str, str]:
    outside, remark = bracketed(clause)
    name, *said = BEFORE_A_REMARK.split(outside, maxsplit=1)
    return name, ", ".join(filter(None, [remark, *said]))


def written_cover(clauses: list[tuple[str, str]]) -> str:
    """The PLC of `Internal Security (spying on PLC)`, whether or not the pack lists it."""
    first, second, *_ = [*(clause for clause, _ in clauses[:2]), "", ""]
    found = _COVER.fullmatch(_name_and_remark(first)[1] or second)
    return found[1] if found else ""


def agent_in(clauses: list[tuple[str, str]], findings: Findings) -> Agent | None:
    """What is said of the group may be in brackets, run on from its name, or be the next clause."""
    if not clauses:
        return None
    name, remark = _name_and_remark(clauses[0][0])
    readings = [(name, remark, 1)] if remark else [(name, said, 2) for said, _ in clauses[1:2]]
    for word in () if remark else _COVERT.finditer(name):
        if group := findings.names("service_groups").find(name[: word.start()]):
            readings.insert(0, (group, name[word.start() :], 1))
    for group, said, used in readings:
        if found := _employer_and_cover(group, said, findings):
            employer, cover = found
            return Agent("" if employer == cover else employer, cover, rejoined(clauses[used:]))
    return None


def _employer_and_cover(name: str, said: str, findings: Findings) -> tuple[str, str] | None:
    listed = findings.names("service_groups").find
    if (found := _COVER.fullmatch(said)) and (cover := listed(found[1])):
        return listed(name) or name, cover
    if _COVERT.search(name):
        return None
    if (found := _EMPLOYER.fullmatch(said)) and len(found[1]) <= limits.TITLE:
        return listed(found[1]) or found[1], listed(name) or name
    # A travel agent is no spy, so here the employer must be listed.
    found = _LISTED_EMPLOYER.fullmatch(said) if _COVERT.search(said) else None
    employer = listed(found[1]) if found else None
    return (employer, listed(name) or name) if employer else None


def hints_at_a_secret(text: str) -> bool:
    """Whether a service group says more than the table should be told."""
    return bool(bracketed(text)[1] or _COVERT.search(text))


def _may_name_an_employer(clauses: list[tuple[str, str]], findings: Findings) -> bool:
    """A listed group may have a plain remark, as in `PLC (night shift)`. IntSec may not."""
    listed, first = findings.names("service_groups").find, clauses[0][0]
    name, remark = _name_and_remark(first)
    if written_cover(clauses) or _COVERT.search(remark if listed(name) else first):
        return True
    if listed(name) and listed(name) != listed("IntSec"):
        return False
    return hints_at_a_secret(rejoined(clauses[:2]))


def _employ(draft: PartialBlock, agent: Agent, text: str) -> None:
    draft.put(draft.values, "service_group", agent.cover, text)
    if agent.employer and draft.values["service_group"] == agent.cover:
        draft.put(draft.values, "employer", agent.employer, text)
        secret = f"{quoted(agent.employer)} is among their secrets."
        told = f"The table is told the cover, {quoted(agent.cover)}. {secret}"
        draft.findings.tell(draft.line, told)


def read_unlabelled(draft: PartialBlock) -> None:
    """The group and the duty in `Male HPD&MC; Team Leader`, unless labels gave others."""
    for clause in draft.unlabelled:
        if _SEX.match(clause.text) and "service_group" not in draft.values:
            draft.line = clause.line
            if agent := agent_in([(_SEX.sub("", clause.text), "")], draft.findings):
                _employ(draft, agent, clause.text)
        for field in ("service_group", "duty"):
            part, what = PARTS[field]
            name = draft.findings.names(part).find(_SEX.sub("", clause.text))
            if not name or field in draft.values:
                continue
            # A group with nothing before it may be whom they secretly work for.
            if field == "duty" or _SEX.match(clause.text):
                draft.values[field] = name
                told = f"is read as their {what}, which the table is told."
            else:
                told = "is kept as a note. To tell the table, write Service group: before it."
            draft.findings.tell(clause.line, f"{quoted(name)} {told}")


def _clearance(draft: PartialBlock, name: str, text: str) -> None:
    if clearance := CLEARANCE_SPELLINGS.get(name.upper()):
        draft.put(draft.values, "clearance", clearance, text)
    else:
        draft.keep(text, "is not a clearance from Infrared to Ultraviolet")


def _choose(draft: PartialBlock, field: str, label: str, name: str) -> bool:
    """Store the name. Gives whether it is the GM's own, and not one of the pack's."""
    part, what = PARTS[field]
    listed = draft.findings.names(part).find(name)
    if not listed and field in _XP_TWINS:
        listed = draft.findings.names(PARTS[_XP_TWINS[field]][0]).find(name)
    draft.put(draft.values, field, listed or name, label + name)
    if not listed:
        draft.findings.tell(draft.line, f"{quoted(name)} is kept as your own {what}.")
    return not listed


def _facets(draft: PartialBlock, card: str, remark: str) -> bool:
    facets = tuple(facet for facet, _ in draft.findings.clauses(remark, draft.line))
    if not 0 < len(facets) <= _MOST_FACETS or max(map(len, facets)) > limits.LABEL:
        return False
    draft.values.setdefault("facets", {})[card] = facets
    draft.findings.tell(draft.line, f"Its player sees {quoted(remark)} on that card.")
    return True


def fill_in_twins(draft: PartialBlock) -> None:
    """`Mutation:` and `Affiliation:` serve XP too, unless they name one of the pack's cards."""
    for card, twin in _XP_TWINS.items():
        name = draft.values.get(card)
        if name and not draft.findings.names(PARTS[card][0]).find(name):
            draft.values.setdefault(twin, name)
