"""What the bot holds about one person, across all their games."""

import textwrap
from dataclasses import dataclass

from bot.base.long_work import in_thread
from bot.cards import card
from bot.errands import Download, ExportMyData
from bot.files import own_files, transcript
from bot.files.own_files import OwnFile
from bot.incoming.transfers import file_of
from bot.incoming.visit import Visit
from bot.store.games import Games
from bot.store.journal import Row, to_entry
from rules.admin.own_work import OwnFiles, OwnWork
from rules.admin.privacy import Holdings, ShowHoldings, identities
from rules.base.replies import Offer, Refusal, Reply
from rules.kernel.events import TABLE, Mark
from rules.kernel.game import Game, Play, Seat
from rules.kernel.queries import ReportedChat, Snapshot
from rules.kernel.shelf import Shelf, StoredFile, StoredShelf
from rules.reading.names import listed
from rules.reading.pack_file.writer import write_pack
from rules.scenes.reported_chat import quotes_from

_MOST_TEXT = 24 * 2**20
_LARGEST_FILE = 10 * 2**20
"""What Discord allows everyone. Two such files fit in one request."""
_WHOLE = "Everything that I hold about you and that you may see."
_CUT_SHORT = (
    "What I hold about you and that you may see. It is more than one file can carry, so the "
    "oldest messages were left out, and perhaps some of your own words. /log and /inbox still have "
    "the messages."
)
_A_FORMER_GM = (
    "You were this game's GM. Your missions are as you left them. Whatever a later GM wrote in "
    "them, added or did with them is that GM's secret, and is left out, though /mydata delete "
    "removes each mission whole."
)
_WITHHELD = (
    "A mission that you wrote in is left out, as I cannot tell your text from a later GM's. "
    "The present GM can download it for you."
)
_IN_DOUBT = (
    "This game was imported, and your seat may once have been its GM's. I cannot tell that you "
    "were that GM, so you get only the messages above. The present GM can export the rest for you."
)


@dataclass
class _InOneGame:
    """As it was at one moment. What came later may no longer be this person's to see."""

    game: Game
    seat: Seat
    held: Holdings
    work: OwnWork
    files: OwnFiles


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
    """The text and the first zip of files. Each further zip is a press of `ExportMyData`."""
    number = visit.action.part if isinstance(visit.action, ExportMyData) else 1
    game_ids, user = list(await _some_holdings(visit)), visit.caller.user
    async with visit.pipeline.long_work.slot(user):
        room = _MOST_TEXT // 2 // len(game_ids)
        found = [await _gathered(visit, game_id, room) for game_id in game_ids]
        files = [
            file
            for at, each in enumerate(found, 1)
            for file in await _files_in(visit.games, each, f"game-{at}", user)
        ]
        parts = own_files.in_parts(files)
        if not 1 <= number <= max(1, len(parts)):
            raise Refusal("Your files have changed since then. Use /mydata export again.")
        text, attached = await _as_text(visit.games, found, user) if number == 1 else ("", {})
        if not parts:
            return Download(text, attached)
        attached[f"my-files-{number}.zip"], gone = await _zipped(visit.games, parts[number - 1])
    text += f" Your missions, pictures and packs are zipped: this is part {number} of {len(parts)}."
    if gone:
        text += f" Pictures that the game no longer keeps are left out: {gone}."
    more = (Offer("Next part", ExportMyData(number + 1)),) if parts[number:] else ()
    return Download(text.strip(), attached, more)


async def _gathered(visit: Visit, game_id: str, room: int) -> _InOneGame:
    games = visit.games
    async with visit.pipeline.frozen(game_id, visit.caller, ShowHoldings()) as outcome:
        game, held, shelf = outcome.game, outcome.reply, await games.answer(game_id, StoredShelf())
        plays = [await games.answer(game_id, Snapshot(step.id)) for step in game.history]
    seat = game.seat_of(visit.caller.user)
    assert seat
    assert isinstance(held, Holdings)
    assert isinstance(shelf, Shelf)
    undoable = [play for play in plays if isinstance(play, Play)]
    work, before = await in_thread(OwnWork, game, seat, shelf, undoable, room), game.entries
    while page := await games.rows_before(game_id, before):
        await in_thread(_read, work, page)
        before = page[-1][0]
    return _InOneGame(game, seat, held, work, work.files())


def _read(work: OwnWork, page: list[Row]) -> None:
    clues = [clue.encode() for clue in work.clues]
    for row in page:
        if row is page[-1] or any(clue in row[4] for clue in clues):
            work.read(to_entry(row))


async def _files_in(games: Games, found: _InOneGame, folder: str, user: int) -> list[OwnFile]:
    game_id, files = found.game.id, list[OwnFile]()
    for at, mission in enumerate(found.files.missions, 1):
        source = await games.answer(game_id, StoredFile(mission.source))
        if not isinstance(source, bytes):
            raise Refusal("A mission of yours changed just now. Try again.")
        listing = own_files.of_mission(f"{folder}/mission-{at}", game_id, mission, source)
        files += await in_thread(list, listing)
    for at, picture in enumerate(found.files.pictures, 1):
        files.append(OwnFile(f"{folder}/picture-{at}.{picture.type}", game_id, picture))
    for at, pack in enumerate(await games.unconfirmed_packs(game_id, user), 1):
        written = await in_thread(write_pack, pack)
        files.append(OwnFile(f"{folder}/pack-{at}.toml", game_id, written.encode()))
    return files


async def _zipped(games: Games, files: list[OwnFile]) -> tuple[bytes, int]:
    """Also how many pictures are gone."""
    contents = {}
    for path, game, held in files:
        found = (
            held if isinstance(held, bytes) else await games.answer(game, StoredFile(held.digest))
        )
        if isinstance(found, bytes):
            contents[path] = found
    return await in_thread(own_files.zipped, contents), len(files) - len(contents)


async def _as_text(
    games: Games, found: list[_InOneGame], user: int
) -> tuple[str, dict[str, bytes]]:
    """Rendered text only: stored events hold numbering that would show where secrets fell."""
    most = _MOST_TEXT
    while True:
        sections, is_whole = [f"Discord user id: {user}\n".encode()], True
        for at, each in enumerate(found, 1):
            held = each.held
            name = f"{held.name} (GM)" if held.is_gm else held.name
            sections.append(f"===== Game {at}: {held.title} =====\nName: {name}\n".encode())
            if held.sheet:
                sections.append(f"{transcript.card_text(card.render(held.sheet))}\n".encode())
            own = await in_thread(_own_words, each)
            room = most - sum(map(len, sections))
            own, is_cut = _first_lines(own, room // 2)
            sections.append(await _seen_by(games, each, room - len(own)))
            is_whole &= each.work.is_whole and not is_cut and len(sections[-1]) <= room - len(own)
            sections += [own, (await _reported(games, each)).encode()]
        file = await in_thread(file_of, "my-data.txt", b"\n".join(sections))
        if sum(map(len, file.values())) <= _LARGEST_FILE or not most:
            return _WHOLE if is_whole else _CUT_SHORT, file
        most //= 2


def _first_lines(text: bytes, room: int) -> tuple[bytes, bool]:
    """Also whether any were left out."""
    if len(text) <= room:
        return text, False
    return text[: text.rfind(b"\n", 0, max(room, 0)) + 1], True


def _own_words(found: _InOneGame) -> bytes:
    work = found.work
    notices = {
        _A_FORMER_GM: work.has_been_gm and not found.held.is_gm,
        _WITHHELD: found.files.withheld,
        _IN_DOUBT: work.is_in_doubt,
    }
    lines = [f"{notice}\n" for notice, applies in notices.items() if applies]
    if texts := work.texts():
        lines.append("Your own words and your characters' names, each once, in alphabetical order")
        lines += [f"{textwrap.indent(text, '    ')}\n" for text in texts]
    return "\n".join(lines).encode()


async def _seen_by(games: Games, found: _InOneGame, room: int) -> bytes:
    """The newest messages, until they have passed `room` bytes."""
    seen: set[tuple[str, str]] = set()

    def text_of(page: list[Row]) -> bytes:
        theirs = (to_entry(row) for row in page if row[2] in found.held.audiences)
        return "".join(
            transcript.entry_text(entry, "table" if entry.audience == TABLE else "private")
            for entry in reversed(transcript.latest_versions(theirs, seen))
            if not isinstance(entry.event, Mark)
        ).encode()

    texts, before = [], found.game.entries
    while room >= 0 and (page := await games.rows_before(found.game.id, before)):
        texts.append(await in_thread(text_of, page))
        room, before = room - len(texts[-1]), page[-1][0]
    return b"".join(reversed(texts))


async def _reported(games: Games, found: _InOneGame) -> str:
    """Their own words, without who reported them or when."""
    reports = await games.answer(found.game.id, ReportedChat())
    quotes = quotes_from(identities(found.game, found.seat), (found.game, reports))
    heading = "Chat messages of yours that were reported as treason\n" if quotes else ""
    return heading + "".join(f"    {quote}\n" for quote in quotes)


async def deletable_games(visit: Visit) -> list[str]:
    held = await _some_holdings(visit)
    if running := [each.title for each in held.values() if each.is_gm and each.running]:
        raise Refusal(
            f"You are the GM of {listed(running)}. Use /game handover or /game end first."
        )
    return list(held)
