"""`/mission`: generating one, redrawing a part of it, and finding orders for late joiners."""

from msgspec.structs import replace

from rules.base.action import Action
from rules.base.fingerprints import key_of
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.kernel.mission_text import document_if_any, read, source_of
from rules.kernel.shelf import Draw, Drawn, MissionRun
from rules.kernel.turn import Turn
from rules.missions.generator.choosing import (
    another_quarrel,
    draw_mission,
    needing_names,
    parts_of,
    redrawn,
    with_more_quarrels,
)
from rules.missions.generator.pairing import dealt
from rules.missions.generator.pools import EntryDeck
from rules.missions.generator.rewriting import rewritten, with_quarrel
from rules.missions.generator.script import page_titles, write_mission
from rules.missions.legacy.buttons import own_words_in_draft, show_draft
from rules.missions.play import loading, orders
from rules.missions.play.generated_parts import ALL_ORDERS, draws_orders
from rules.missions.play.keys import titled_pieces
from rules.missions.play.open_mission import OpenMission, change_run, done_among, opened
from rules.missions.play.page_card import PageCard, look_at_page, show_page
from rules.reading.names import listed, quoted
from rules.reading.pack.table_schema import QuarrelEntry
from rules.reading.statlines.findings import cause_of

_NOTHING_ELSE = "Its table has nothing else to draw. /game pack can add to it."


def deck_of(turn: Turn) -> EntryDeck:
    return EntryDeck(turn.dice, turn.shelf.used)


def put_back(turn: Turn, deck: EntryDeck) -> None:
    turn.put_shelf(replace(turn.shelf, used=deck.used))


def _missing_quarrels(
    turn: Turn, deck: EntryDeck, draw: Draw | None, mission: OpenMission | None
) -> tuple[Drawn[QuarrelEntry], ...]:
    """Enough for everyone to have a side. With no draw, only those that need none of its names."""
    team = orders.quarrellers(turn, mission.document if mission else None)
    settled = mission.run.deals if mission else {}
    drawn = [quarrel.name for quarrel in draw.quarrels] if draw else []
    titles = [quarrel.title for quarrel in mission.document.quarrels] if mission else drawn
    barred = drawn if draw else needing_names(turn.pack)
    added: tuple[Drawn[QuarrelEntry], ...] = ()
    while len(dealt(team, titles, settled, draw.shuffle if draw else 0)) < len(team):
        if not (new := another_quarrel(deck, turn.pack, titles, barred)):
            break
        titles, added = [*titles, new.name], (*added, new)
    return added


def draw_new(turn: Turn) -> PageCard:
    """The caller has had `loading.losses` confirmed."""
    deck = deck_of(turn)
    draw = draw_mission(deck, turn.pack, 1)
    draw = replace(draw, quarrels=draw.quarrels + _missing_quarrels(turn, deck, draw, None))
    put_back(turn, deck)
    try:
        run = loading.new_run(turn, write_mission(draw), "drawn", {})
    except Refusal as refusal:
        cause = cause_of(refusal)
        raise Refusal(f"An entry in this game's pack does not fit in a mission. {cause}") from None
    return loading.start(turn, replace(run, draw=draw))


def draw_missing_orders(turn: Turn) -> None:
    """In a drawn mission or a download of one, add quarrels until everyone has a side in one."""
    if turn.shelf.current is None or document_if_any(turn) is None:
        return
    mission, deck = opened(turn), deck_of(turn)
    draw, source = mission.run.draw, source_of(turn, mission.run)
    if draws_orders(turn, mission) and (added := _missing_quarrels(turn, deck, draw, mission)):
        for quarrel in added:
            source = with_quarrel(source, quarrel, draw)
        _keep(turn, deck, draw and replace(draw, quarrels=draw.quarrels + added), source)


def _keep(turn: Turn, deck: EntryDeck, draw: Draw | None, source: str) -> None:
    put_back(turn, deck)
    change_run(turn, draw=draw)
    loading.revise(turn, source)


def _draw_as_seen(run: MissionRun, seen: str) -> Draw:
    if run.draw is None or seen != key_of(run.draw):
        raise Refusal("That card is out of date. /mission shows the mission as it is now.")
    return run.draw


def _heard_and_changed(turn: Turn, source: str, part: str) -> list[str]:
    mission = opened(turn)
    old, new = titled_pieces(mission.document, {}), titled_pieces(read(turn, source), {})
    done = done_among(turn, old.keys() - new.keys())
    heard = list(dict.fromkeys(quoted(title) for key, (title, _) in old.items() if key in done))
    if part == "premise" and orders.due(turn, mission) != orders.assignments(turn, mission):
        heard.append("their orders")
    return heard


class RedrawPart(Action, frozen=True):
    ref: str
    part: str
    seen: str
    """A fingerprint of what was drawn, so that a double tap redraws once."""
    over: str = ""
    """The text whose edits the GM has agreed to lose."""

    def apply(self, turn: Turn) -> Reply:
        run, deck = opened(turn, self.ref).run, deck_of(turn)
        old = draw = _draw_as_seen(run, self.seen)
        parts = [part for part in parts_of(old) if self._includes(part)]
        for part in parts:
            draw = redrawn(deck, turn.pack, draw, part) or draw
        if draw == old:
            raise Refusal(_NOTHING_ELSE)
        result = rewritten(source_of(turn, run), old, draw)
        discarded = listed(map(quoted, result.overwritten))
        heard = listed(_heard_and_changed(turn, result.source, self.part))
        warnings = [
            f"This discards what you wrote on {discarded}." if discarded else "",
            f"This changes what the players have already had: {heard}." if heard else "",
        ]
        if any(warnings) and self.over != key_of(run.source):
            confirm = Offer(
                "Confirm: redraw", replace(self, over=key_of(run.source)), in_place=True
            )
            return Receipt(" ".join(filter(None, warnings)), (confirm,))
        _keep(turn, deck, draw, result.source)
        mission, title = opened(turn), page_titles(draw)[parts[0]]
        pages_by_key = zip(mission.keys, mission.document.pages, strict=True)
        return show_page(turn, next((key for key, page in pages_by_key if page.title == title), ""))

    def _includes(self, part: str) -> bool:
        return part == self.part or (self.part == ALL_ORDERS and part.startswith("quarrel"))


class RedrawOrder(Action, frozen=True):
    """One character leaves their quarrel for a side in a new one, against the same rival."""

    ref: str
    who: str
    seen: str

    def apply(self, turn: Turn) -> Reply:
        mission, deck = opened(turn, self.ref), deck_of(turn)
        old, deals = _draw_as_seen(mission.run, self.seen), orders.deals(turn, mission)
        if self.who not in deals:
            raise Refusal("They have no side in a quarrel now. /mission shows who has.")
        draw = with_more_quarrels(deck, turn.pack, old, 1)
        if draw == old:
            raise Refusal(_NOTHING_ELSE)
        moved = replace(deals[self.who], quarrel=draw.quarrels[-1].name, dealt_as="")
        change_run(turn, deals={**deals, self.who: moved})
        _keep(turn, deck, draw, rewritten(source_of(turn, mission.run), old, draw).source)
        return show_page(turn)


def losses(turn: Turn, verb: str = "replaces") -> str:
    """What ending the mission would do to the GM's own writing. Empty if nothing."""
    written = own_words_in_draft(turn)
    discarded = f"This discards what you wrote in the draft: {listed(written)}." if written else ""
    return f"{loading.losses(turn, verb)} {discarded}".strip()


def _replaced_key(turn: Turn) -> str:
    return key_of(loading.shelf_key(turn), turn.game.mission, own_words_in_draft(turn))


class DraftMission(Action, frozen=True):
    """`/mission`: the page that the GM is on or, with no mission, a new one."""

    new: bool = False
    over: str = ""
    """What the GM has agreed to replace."""

    def apply(self, turn: Turn) -> Reply:
        if turn.shelf.current and not self.new:
            draw_missing_orders(turn)
            return look_at_page(turn)
        if self.new and (warning := losses(turn)) and self.over != _replaced_key(turn):
            confirm = DraftMission(new=True, over=_replaced_key(turn))
            return Receipt(warning, (Offer("Confirm: new mission", confirm, in_place=True),))
        if turn.game.mission and not self.new:
            return show_draft(turn, turn.game.mission)
        turn.set_game(mission=None)
        return draw_new(turn)
