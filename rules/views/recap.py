"""Where we were: for everyone after a pause, and for a player who comes late or comes back."""

from typing import Literal

from msgspec.structs import replace

from rules.base.replies import Reply
from rules.base.values import Count, Value, Who, Words
from rules.characters.sheets import RosterLine, roster
from rules.debriefing import history
from rules.debriefing.history import Dated
from rules.forms import form_state
from rules.kernel import cast, clocks, jottings
from rules.kernel.character import Character
from rules.kernel.clocks import GmClock
from rules.kernel.events import GM, GmEvent, Mark, PlayerEvent, TableEvent
from rules.kernel.game import Game
from rules.kernel.jottings import Pad
from rules.kernel.mission_text import document_if_any
from rules.kernel.queries import Marks
from rules.kernel.turn import Turn
from rules.kernel.waiting_cards import count_waiting
from rules.missions.legacy.drafts import Mission
from rules.missions.play import orders
from rules.missions.play.open_mission import opened
from rules.missions.play.page_card import heading_of
from rules.notes.secret_orders import SecretOrders
from rules.scenes import parties, story
from rules.seats.seats import arrivals
from rules.seats.welcome import Arrival

_LATEST_MARKS = 6
_Occasion = Literal["resumed", "joined", "returned"]


class TableRecap(TableEvent, frozen=True):
    lasting = True
    location: Words | None
    team: tuple[RosterLine, ...]
    apart: tuple[parties.Whereabouts, ...] = ()


class PlayerRecap(PlayerEvent, frozen=True):
    topic = "their recap"
    lasting = True
    who: Who
    unanswered: int
    orders: tuple[SecretOrders, ...] = ()
    briefing: Words | None = None
    """Only in old games. The story so far now follows this card."""
    briefing_is_markdown: bool = False
    occasion: _Occasion = "resumed"
    place: Words | None = None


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
    so_far = story.so_far(turn, back=True)
    for character in team:
        _mail(turn, character, _catch_up(turn, character, "resumed", so_far))
        turn.whisper(character.seat, turn.system.sheet(turn, character))
    turn.report(_for_gm(turn, team))


def _catch_up(
    turn: Turn, character: Character, occasion: _Occasion, so_far: story.StorySoFar
) -> list[PlayerEvent]:
    assert character.seat
    scene = parties.scene_of(turn, character.id)
    place = scene.location if scene else None
    recap = PlayerRecap(character.who, 0, occasion=occasion, place=place)
    if occasion != "joined":
        waiting, sent = count_waiting(turn, character.seat), history.orders_sent(turn, character)
        recap = replace(recap, unanswered=waiting, orders=sent)
    has_news = occasion == "resumed" or recap.place or recap.unanswered or recap.orders
    cards: list[PlayerEvent] = [recap] if has_news else []
    cards += [so_far] if so_far.beats or so_far.earlier or so_far.later else []
    return cards


def _mail(turn: Turn, character: Character, cards: list[PlayerEvent]) -> None:
    for event in cards:
        turn.whisper(character.seat, event, turn.new_ref("recap"))


def greet_arrivals(before: Game, turn: Turn, reply: Reply | None) -> Reply | None:
    """Catch them up, in the reply to their own `/join` or else by DM. Gives the action's reply."""
    for character in arrivals(before, turn):
        occasion: _Occasion = "returned" if character.id in before.play.characters else "joined"
        cards = _catch_up(
            turn, character, occasion, story.so_far(turn, back=occasion == "returned")
        )
        if isinstance(reply, Arrival):
            reply = Arrival((*reply.cards, *cards))
        else:
            _mail(turn, character, cards)
    return reply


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


def _loose_end(turn: Turn, character: Character, filed: list[Dated], unsent: set[str]) -> LooseEnd:
    verdict = turn.play.campaign.verdicts.get(character.id)
    sent = () if verdict and verdict.orders else history.orders_sent(turn, character)
    unpunished = history.unpunished(history.marks_of(filed, character))
    return LooseEnd(character.who, sent[-1] if sent else None, character.id in unsent, unpunished)


def _for_gm(turn: Turn, team: list[Character]) -> GmRecap:
    scene, (place, unsent) = turn.play.scene, _place(turn)
    filed = history.timeline(turn, turn.game.debriefed)[0]
    ends = [_loose_end(turn, character, filed, unsent) for character in team]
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
