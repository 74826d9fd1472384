"""Carrying the GM's place and all that was done from one version of a mission to another.

This is the one place where keys change. `rules.missions.matching` says what has become what.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.fingerprints import key_of
from rules.characters.identities import (
    RosterName,
    block_key,
    entry_for,
    name_key,
    roster,
    unused_key,
)
from rules.kernel.character import Character
from rules.kernel.shelf import MOST_DONE, Deal, MissionRun
from rules.missions.document.model import Document, Page, Quarrel
from rules.missions.matching import headed
from rules.missions.matching.headed import Headed
from rules.missions.matching.likeness import likeness, plain
from rules.missions.matching.pages import matched_pages
from rules.missions.matching.people import matched_people
from rules.missions.play import keys
from rules.missions.play.corrections import text_ticks
from rules.reading.statlines.model import StatBlock

_MOST_REMEMBERED, _MOST_LOST = 1000, 100
_ROSTERS: tuple[RosterName, ...] = ("characters", "npcs")


class Version(NamedTuple):
    run: MissionRun
    document: Document


class Fate(NamedTuple):
    """What became of a character or an NPC."""

    among: RosterName
    key: str
    was: StatBlock
    now: StatBlock | None

    def is_of(self, character: Character) -> bool:
        is_claim = self.among == "characters"
        return character.prepared == self.key and bool(character.seat) == is_claim


@dataclass
class Changes:
    """What the GM may need to be told. Only what had a tick or a rival is among the lost."""

    people: list[Fate] = field(default_factory=list)
    lost_scenes: list[str] = field(default_factory=list)
    lost_texts: list[text_ticks.LostText] = field(default_factory=list)
    lost_quarrels: list[str] = field(default_factory=list)
    lost_forms: list[str] = field(default_factory=list)
    renamed_enclosures: dict[str, str] = field(default_factory=dict)
    lost_pads: list[str] = field(default_factory=list)


def carried(
    old: Version,
    new: Version,
    ids: Collection[str],
    guess: bool,
) -> tuple[MissionRun, Changes]:
    """The new version with the old one's progress. `ids` are of the game's characters.

    Without `guess`, only what has the same words or the same title is the same.
    """
    run, changes, documents = old.run, Changes(), (old.document, new.document)
    pages = matched_pages(*documents, guess=guess)
    before, after = map(keys.page_keys, documents)
    became = {before[at]: after[to] for at, to in pages.pages.items()}
    done = dict(run.done)
    _move(done, [*keys.absorbed_ticks(old.document, run.pictures).items()])
    moves, pads = _page_moves(*documents, pages.pages), dict(run.pads)
    _move(done, [(keys.scene_key_of(was), keys.scene_key_of(now)) for was, now in moves])
    _move(pads, moves)
    changes.lost_pads = [
        page.title
        for key, page in zip(before, old.document.pages, strict=True)
        if key in run.pads and key not in became
    ]
    changes.lost_scenes = [
        page.title
        for key, page in zip(before, old.document.pages, strict=True)
        if keys.scene_key_of(key) in run.done and key not in became
    ]
    pictures = run.pictures, new.run.pictures
    changes.lost_texts = text_ticks.carry(done, documents, pictures, pages.homes, guess=guess)
    _carry_forms(done, documents, ids, changes, guess=guess)
    if guess:
        _carry_enclosures(done, documents, ids, changes)
    changes.people = fates(old, new.document, guess=guess)
    former = keys.former_keys(old.document, run.retitled)
    place = run.page if run.page in before else former.get(run.page)
    earlier = {key: became[now] for key, now in former.items() if now in became}
    retitled = {key: now for key, now in (earlier | became).items() if key not in after}
    progress = replace(
        run,
        page=after[pages.nearest(before.index(place) if place in before else 0)],
        done=dict(sorted(done.items(), key=_when)[-MOST_DONE:]),
        deals=_deals(run.deals, documents, changes, guess=guess),
        named=_named(run.named, changes.people, new.document),
        retitled=_latest(retitled),
        pads=dict(sorted(pads.items(), key=_when)[-_MOST_REMEMBERED:]),
    )
    return with_text_of(new.run, with_people(progress, changes.people, new.document)), changes


def with_text_of(version: MissionRun, run: MissionRun) -> MissionRun:
    fields = ("title", "source", "origin", "pictures", "edited", "draw")
    return replace(run, **{name: getattr(version, name) for name in fields})


def _when(tick: tuple[str, int]) -> int:
    return tick[1]


def _latest(entries: dict[str, str]) -> dict[str, str]:
    return dict([*entries.items()][-_MOST_REMEMBERED:])


def _move(done: dict[str, int], moves: list[tuple[str, str]]) -> None:
    """All at once, since two parts may have swapped keys."""
    moved = sorted(((new, done[old]) for old, new in moves if old in done), key=_when)
    for old, _ in moves:
        done.pop(old, None)
    done.update(moved)


def _page_moves(old: Document, new: Document, pages: Mapping[int, int]) -> list[tuple[str, str]]:
    """A page that is gone leaves what it had under a key of its words, in case it comes back."""

    def parked(page: Page) -> str:
        return key_of("gone", page.title, [each.words for each in page.paragraphs])

    before, after = keys.page_keys(old), keys.page_keys(new)
    moves = [
        (key, after[pages[at]] if at in pages else parked(old.pages[at]))
        for at, key in enumerate(before)
    ]
    kept = set(pages.values())
    return moves + [(parked(new.pages[to]), key) for to, key in enumerate(after) if to not in kept]


def _carry_forms(
    done: dict[str, int],
    documents: Iterable[Document],
    ids: Collection[str],
    changes: Changes,
    *,
    guess: bool,
) -> None:
    old, new = (
        [Headed(form.title, plain(" ".join(form.questions))) for form in document.forms]
        for document in documents
    )
    pairs = headed.matched(old, new, guess=guess)
    changes.lost_forms = [
        form.title
        for i, form in enumerate(old)
        if i not in pairs and any(keys.form_key_of(id_, form.title) in done for id_ in ids)
    ]
    titles = [(old[i].title, new[j].title) for i, j in pairs.items()]
    _move(done, [(keys.form_key_of(c, a), keys.form_key_of(c, b)) for a, b in titles for c in ids])


def _enclosures(document: Document) -> list[Headed]:
    lists = [order.enclosed for order in document.orders]
    lists += [side for quarrel in document.quarrels for side in quarrel.enclosed.values()]
    return [*map(Headed, dict.fromkeys(line.name for lines in lists for line in lines))]


def _carry_enclosures(
    done: dict[str, int], documents: Iterable[Document], ids: Collection[str], changes: Changes
) -> None:
    old, new = map(_enclosures, documents)
    for i, j in headed.matched(old, new).items():
        was, now = old[i].title, new[j].title
        for id_ in ids if was != now else ():
            if (key := keys.enclosure_key(id_, was)) in done:
                done.setdefault(keys.enclosure_key(id_, now), done[key])
                changes.renamed_enclosures[was] = now


def _deals(
    deals: Mapping[str, Deal], documents: Iterable[Document], changes: Changes, *, guess: bool
) -> dict[str, Deal]:
    old, new = (document.quarrels for document in documents)
    texts = (
        [Headed(q.title, " ".join(map(plain, (q.first, q.second)))) for q in each]
        for each in (old, new)
    )
    became = {
        old[i].title: (old[i], new[j]) for i, j in headed.matched(*texts, guess=guess).items()
    }
    lost = {each.title for each in old} - became.keys()
    changes.lost_quarrels = sorted(lost & {deal.quarrel for deal in deals.values()})
    taken = {now.title for _, now in became.values()} | (lost & {each.title for each in new})
    return {
        id_: _redealt(deal, *became[deal.quarrel]) if deal.quarrel in became else deal
        for id_, deal in deals.items()
        if deal.quarrel in became or deal.quarrel not in taken
    }


def _redealt(deal: Deal, old: Quarrel, new: Quarrel) -> Deal:
    """If the sides have changed places, a player must still not be sent their rival's."""
    straight = likeness(old.first, new.first) + likeness(old.second, new.second)
    crossed = likeness(old.first, new.second) + likeness(old.second, new.first)
    if crossed > max(straight, 1.5):
        deal = replace(deal, side="first" if deal.side == "second" else "second")
    first_title = deal.dealt_as or deal.quarrel
    return replace(
        deal, quarrel=new.title, dealt_as="" if first_title == new.title else first_title
    )


def fates(old: Version, new: Document, *, guess: bool = True) -> list[Fate]:
    found = []
    for among in _ROSTERS:
        before, after = (
            roster(among, old.document.people(among), old.run.identities),
            new.people(among),
        )
        orders = (old.document.orders, new.orders) if among == "characters" else ((), ())
        pairs = matched_people(list(before.values()), after, orders, guess=guess)
        for i, (key, block) in enumerate(before.items()):
            found.append(Fate(among, key, block, after[pairs[i]] if i in pairs else None))
    return found


def with_people(run: MissionRun, people: list[Fate], new: Document) -> MissionRun:
    """With who is who in the new document, and which of its characters may be lost ones."""
    identities = _identities(run, people, new)
    ours = [fate for fate in people if fate.among == "characters"]
    found = {fate.key for fate in ours if fate.now}
    lost = [key for f in ours if not f.now for key in (f.key, *run.may_be.get(f.key, ()))]
    may_be = {
        key: run.may_be.get(key, ()) if key in found else tuple(dict.fromkeys(lost))[:_MOST_LOST]
        for key in roster("characters", new.characters, identities)
    }
    return replace(run, identities=identities, may_be={k: v for k, v in may_be.items() if v})


def _identities(run: MissionRun, people: list[Fate], new: Document) -> dict[str, str]:
    """Those of people who are gone stay, in case they come back."""
    found = dict(run.identities)
    for among in _ROSTERS:
        ours = [fate for fate in people if fate.among == among]
        kept = {entry_for(among, fate.now): fate.key for fate in ours if fate.now}
        taken = {fate.key for fate in ours}
        for block in new.people(among):
            entry = entry_for(among, block)
            wanted = found.pop(entry, block_key(block))
            if (key := kept.get(entry) or unused_key(wanted, block, taken)) != block_key(block):
                found[entry] = key
    return _latest(found)


def _named(named: Mapping[str, str], people: list[Fate], new: Document) -> dict[str, str]:
    """An order that still has the old name stays with whoever had it."""
    moves = {
        block_key(f.was): block_key(f.now) for f in people if f.now and f.among == "characters"
    }
    in_use = {name_key(order.to) for order in new.orders} - {*map(block_key, new.characters)}
    stay = {key: seat for key, seat in named.items() if key not in moves or key in in_use}
    return stay | {moves[key]: seat for key, seat in named.items() if key in moves}
