"""The GM's choices about who reads what, written into the Markdown as comments."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz, process

from rules.reading.audiences.model import Choice, Passage
from rules.reading.markdown.rows import WHO_READS

_REWORDED, _MOST_COMPARED = 85, 50
_TOWARDS_THE_GM = ("only me", "one player")


def _revised(said: list[str], passage: Passage, choice: Choice) -> list[str]:
    if passage.key and choice != "one player":
        return [
            *(each for each in said if not each.endswith(passage.key)),
            f"{choice} {passage.key}",
        ]
    # `only me` stands over the other two, which may be what makes the paragraph a reading.
    gone = ["only me"] if choice == "only me" else ["only me", "players", "one player"]
    is_needed = choice == "only me" or not passage.place
    return [*(each for each in said if each not in gone), *[choice] * is_needed]


def with_choice(source: str, passages: Iterable[Passage], choice: Choice) -> str:
    """No line is added or taken away."""
    by_line: defaultdict[int, list[Passage]] = defaultdict(list)
    for passage in passages:
        by_line[passage.line].append(passage)
    lines, offset = source.split("\n"), 0
    for index, line in enumerate(lines):
        if here := by_line.get(index + 1):
            said = _said_in(line)
            for passage in here:
                said = _revised(said, passage, choice)
            end = here[0].end - offset
            lines[index] = (
                WHO_READS.sub("", line[:end]) + _comments(said) + WHO_READS.sub("", line[end:])
            )
        offset += len(line) + 1
    return "\n".join(lines)


def _comments(said: Iterable[str]) -> str:
    return "".join(f" <!-- who reads: {each} -->" for each in said)


def _said_in(line: str) -> list[str]:
    return [each.lower() for each in WHO_READS.findall(line)]


def _private_among(said: Iterable[str]) -> list[str]:
    return [each for each in said if each.startswith(_TOWARDS_THE_GM)]


def _saying(line: str, said: Iterable[str]) -> str:
    plain = WHO_READS.sub("", line)
    end = len(plain.rstrip("\\ \t"))
    return plain[:end] + _comments(dict.fromkeys(said)) + plain[end:]


def with_lines_kept(source: str, numbers: Iterable[int]) -> str:
    """The paragraphs that begin on these lines become the GM's alone."""
    lines = source.split("\n")
    for index in (number - 1 for number in numbers):
        lines[index] = _saying(lines[index], [*_said_in(lines[index]), "only me"])
    return "\n".join(lines)


def with_choices_of(old: str, new: str, *, corrects: bool = True) -> tuple[str, list[str]]:
    """For a file that may lack the choices made since it was loaded or downloaded.

    Only a choice that keeps text from the table follows a guess, or overrules the file's own.
    Also gives the lines that were kept from the table, and are not found in it.
    """
    lines, lost, reworded = new.split("\n"), [], 0
    bare = [WHO_READS.sub("", line).strip() for line in lines]
    places: defaultdict[str, list[int]] = defaultdict(list)
    for index, text in enumerate(bare):
        places[text].append(index)
    chosen: defaultdict[str, list[str]] = defaultdict(list)
    for line in filter(WHO_READS.search, old.split("\n")):
        chosen[WHO_READS.sub("", line).strip()] += _said_in(line)
    for text, said in chosen.items():
        kept, found = _private_among(said)[:_MOST_COMPARED], places.get(text, [])
        is_certain = corrects and len(found) == 1
        if kept and not found and (reworded := reworded + 1) <= _MOST_COMPARED:
            best = process.extractOne(text, bare, scorer=fuzz.ratio, score_cutoff=_REWORDED)
            found = [best[2]] if best else []
        lost += [text] * bool(corrects and kept and not found)
        own = {each for index in found for each in _said_in(lines[index])}
        if not (kept or is_certain) or (own and own >= {*kept}):
            continue
        for index in found:
            merged = [*_private_among(_said_in(lines[index])), *(said if is_certain else kept)]
            lines[index] = _saying(lines[index], merged)
    return "\n".join(lines), lost
