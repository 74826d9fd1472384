"""Where we were: one recap for the table, one for each player and one for the GM."""

import re

from rules.base.values import Count, Value, Who, Words
from rules.characters.sheets import RosterLine, roster
from rules.debriefing import history
from rules.debriefing.history import Dated
from rules.forms import form_state
from rules.kernel import cast, clocks, jottings
from rules.kernel.character import Character
from rules.kernel.clocks import GmClock
from rules.kernel.events import GM, TABLE, GmEvent, Mark, PlayerEvent, TableEvent
from rules.kernel.jottings import Pad
from rules.kernel.mission_text import document_if_any
from rules.kernel.queries import LatestOfKind, Marks
from rules.kernel.turn import Turn
from rules.kernel.waiting_cards import count_waiting
from rules.missions.document.model import ReadAloud
from rules.missions.legacy.buttons import MissionPosted
from rules.missions.legacy.drafts import Mission
from rules.missions.play import orders
from rules.missions.play.keys import pieces_of
from rules.missions.play.open_mission import done_among, opened
from rules.missions.play.page_card import heading_of
from rules.missions.play.showing import Presented
from rules.notes.secret_orders import SecretOrders
from rules.scenes import parties

_LATEST_MARKS = 6
_POSTS_SEARCHED = 20
_BRIEFING = re.compile(r"\bbriefing", re.IGNORECASE)


class TableRecap(TableEvent, frozen=True):
    lasting = True
    location: Words | None
    team: tuple[RosterLine, ...]
    apart: tuple[parties.Whereabouts, ...] = ()


class PlayerRecap(PlayerEvent, frozen=True):
    lasting = True
    who: Who
    unanswered: int
    orders: tuple[SecretOrders, ...] = ()
    briefing: Words | None = None
    briefing_is_markdown: bool = False


class MissionPlace(Value, frozen=True):
    title: Words
    page: Words | None = None
    number: Count = 0
    pages: Count = 0


class LooseEnd(Value, frozen=True):
    """What is still open about one character."""

    who: Who
    orders: SecretOrders | None
    """The latest, while no verdict says how they went."""
    orders_unsent: bool
    unpunished: Count


class FormDue(Value, frozen=True):
    title: Words
    missing: tuple[Who, ...]


class GmRecap(GmEvent, frozen=True):
    lasting = True
    location: Words | None
    tension: int | None
    unanswered: int
    latest: tuple[Mark, ...]
    mission: MissionPlace | None = None
    loose_ends: tuple[LooseEnd, ...] = ()
    forms: tuple[FormDue, ...] = ()
    verdicts: Count = 0
    apart: tuple[parties.GmWhereabouts, ...] = ()
    jottings: Pad = Pad()
    clocks: tuple[GmClock, ...] = ()


def send(turn: Turn) -> None:
    scene = turn.play.scene
    team = cast.team(turn, Character)
    location = scene.location if scene else None
    turn.announce(TableRecap(location, roster(turn, team), parties.whereabouts(turn)))
    briefing, is_markdown = _last_briefing(turn)
    for character in team:
        assert character.seat
        waiting, sent = count_waiting(turn, character.seat), history.orders_sent(turn, character)
        turn.whisper(
            character.seat, PlayerRecap(character.who, waiting, sent, briefing, is_markdown)
        )
        turn.whisper(character.seat, turn.system.sheet(turn, character))
    turn.report(_for_gm(turn, team))


def _last_briefing(turn: Turn) -> tuple[Words | None, bool]:
    """Of what the table has heard this mission, its briefing or else the latest reading."""
    if reading := _briefing_read_out(turn):
        return reading, True
    kinds, since = (MissionPosted.__name__, Presented.__name__), history.mission_start(turn)
    posts = [e.event for e in turn.recall(LatestOfKind(TABLE, kinds, _POSTS_SEARCHED, since))]
    for post in posts:
        if isinstance(post, MissionPosted) and post.part == "briefing":
            return post.text, False
        if isinstance(post, Presented) and post.reading:
            return post.reading, True
    alerts = [post.text for post in posts if isinstance(post, MissionPosted)]
    return (alerts[0] if alerts else None), False


def _briefing_read_out(turn: Turn) -> Words | None:
    """All that was read to the table from the last page that calls itself a briefing."""
    if document_if_any(turn) is None:
        return None
    mission = opened(turn)
    for page, key in reversed(list(zip(mission.document.pages, mission.keys, strict=True))):
        if _BRIEFING.search(page.title):
            pieces = pieces_of(page, key, {}).values()
            done = done_among(turn, (piece.key for piece in pieces))
            heard = [p.block for p in pieces if p.key in done]
            if texts := [block.markdown for block in heard if isinstance(block, ReadAloud)]:
                return mission.words("\n\n".join(texts))
    return None


def _place(turn: Turn) -> tuple[MissionPlace | None, set[str]]:
    """Where the GM is in the mission, and whose orders are still to be sent."""
    if document_if_any(turn):
        mission = opened(turn)
        title, page = mission.words(mission.run.title), mission.words(heading_of(mission.page))
        place = MissionPlace(title, page, mission.index + 1, len(mission.keys))
        return place, {each.character.id for each in orders.due(turn, mission)}
    if draft := turn.find_report(turn.game.mission, Mission) if turn.game.mission else None:
        return MissionPlace(Words("A draft")), {o.who.id for o in draft.orders if not o.sent}
    return None, set()


def _loose_end(turn: Turn, character: Character, story: list[Dated], unsent: set[str]) -> LooseEnd:
    verdict = turn.play.campaign.verdicts.get(character.id)
    sent = () if verdict and verdict.orders else history.orders_sent(turn, character)
    unpunished = history.unpunished(history.marks_of(story, character))
    return LooseEnd(character.who, sent[-1] if sent else None, character.id in unsent, unpunished)


def _for_gm(turn: Turn, team: list[Character]) -> GmRecap:
    scene, (place, unsent) = turn.play.scene, _place(turn)
    story = history.timeline(turn, turn.game.debriefed)[0]
    ends = [_loose_end(turn, character, story, unsent) for character in team]
    latest = turn.recall(Marks(_LATEST_MARKS, since=history.mission_start(turn)))
    return GmRecap(
        scene.location if scene else None,
        scene.tension if scene and turn.system.HAS_TENSION else None,
        count_waiting(turn, GM),
        tuple(entry.event for entry in latest if isinstance(entry.event, Mark)),
        place,
        tuple(end for end in ends if end.orders or end.orders_unsent or end.unpunished),
        tuple(
            FormDue(each.form.title, tuple(each.missing)) for each in form_state.outstanding(turn)
        ),
        len(turn.play.campaign.verdicts),
        parties.whereabouts_for_gm(turn),
        jottings.latest(turn, limit=_LATEST_MARKS),
        clocks.in_view(turn),
    )
