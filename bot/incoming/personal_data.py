"""What the bot holds about one person, across all their games."""

from bot.base.long_work import in_thread
from bot.cards import card
from bot.errands import Download
from bot.files import transcript
from bot.incoming.transfers import file_of
from bot.incoming.visit import Visit
from bot.store.games import Games
from bot.store.journal import Row, to_entry
from rules.admin.privacy import Holdings, ShowHoldings
from rules.base.replies import Refusal, Reply
from rules.kernel.events import TABLE, Mark
from rules.kernel.queries import ReportedChat
from rules.reading.names import listed
from rules.scenes.reported_chat import quotes_from

_MOST_TEXT = 24 * 2**20
_CUT_SHORT = (
    "What I hold about you and that you may see. It is more than one file can carry, so the "
    "oldest messages were left out. /log and /inbox still have them."
)


async def holdings(visit: Visit) -> dict[str, Holdings]:
    """For each game that knows this person."""
    found = {}
    for game_id in await visit.games.of_user(visit.caller.user):
        reply = (await visit.pipeline.act(game_id, visit.caller, ShowHoldings())).reply
        assert isinstance(reply, Holdings)
        found[game_id] = reply
    return found


async def _some_holdings(visit: Visit) -> dict[str, Holdings]:
    if held := await holdings(visit):
        return held
    raise Refusal("I hold nothing about you on disk: you are in no game.")


async def export_person(visit: Visit) -> Reply:
    """Rendered text only: stored events hold numbering that would show where secrets fell."""
    games = await _some_holdings(visit)
    async with visit.pipeline.long_work.slot(visit.caller.user):
        sections = [f"Discord user id: {visit.caller.user}\n".encode()]
        is_whole = True
        for game_id, held in games.items():
            name = f"{held.name} (GM)" if held.is_gm else held.name
            sections.append(f"===== {held.title} =====\nName: {name}\n".encode())
            if held.sheet:
                sections.append(f"{transcript.card_text(card.render(held.sheet))}\n".encode())
            room = _MOST_TEXT - sum(map(len, sections))
            sections.append(await _seen_by(visit.games, game_id, held, room))
            is_whole &= len(sections[-1]) <= room
            sections.append((await _reported(visit.games, game_id, visit.caller.user)).encode())
        files = await in_thread(file_of, "my-data.txt", b"\n".join(sections))
    text = "Everything that I hold about you and that you may see."
    return Download(text if is_whole else _CUT_SHORT, files)


async def _seen_by(games: Games, game_id: str, held: Holdings, room: int) -> bytes:
    """The newest messages, until they have passed `room` bytes."""
    seen: set[tuple[str, str]] = set()

    def text_of(page: list[Row]) -> bytes:
        theirs = (to_entry(row) for row in page if row[2] in held.audiences)
        return "".join(
            transcript.entry_text(entry, "table" if entry.audience == TABLE else "private")
            for entry in reversed(transcript.latest_versions(theirs, seen))
            if not isinstance(entry.event, Mark)
        ).encode()

    texts, before = [], 2**62
    while room >= 0 and (page := await games.rows_before(game_id, before)):
        texts.append(await in_thread(text_of, page))
        room, before = room - len(texts[-1]), page[-1][0]
    return b"".join(reversed(texts))


async def _reported(games: Games, game_id: str, user: int) -> str:
    """Their own words, without who reported them or when."""
    game = await games.peek(game_id)
    seat = game and game.seat_of(user)
    if not (game and seat):
        return ""
    quotes = quotes_from(
        (seat.id, *seat.aliases), (game, await games.answer(game_id, ReportedChat()))
    )
    heading = "Chat messages of yours that were reported as treason\n" if quotes else ""
    return heading + "".join(f"    {quote}\n" for quote in quotes)


async def deletable_games(visit: Visit) -> list[str]:
    held = await _some_holdings(visit)
    if running := [each.title for each in held.values() if each.is_gm and each.running]:
        raise Refusal(
            f"You are the GM of {listed(running)}. Use /game handover or /game end first."
        )
    return list(held)
