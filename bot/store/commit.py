"""Writing an action's outcome: state, undo snapshots, journal and outbox."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from bot.store import (
    card_files,
    erasures,
    journal,
    outbox,
    shelves,
    sizes,
    threads,
    typed_messages,
    uploads,
)
from bot.store.codec import encode
from bot.store.outbox import Lane, Posted, Queued
from bot.store.quotas import Quotas
from rules.base.replies import Refusal
from rules.engine import Outcome
from rules.kernel.events import GM, TABLE, Entry
from rules.kernel.game import Game
from rules.reading.pack.schema import Pack

CHANNEL_TAKEN = "This channel has a game already. Use another channel, or /game end this one."


class AlreadyApplied(Exception):
    """Discord sent the same interaction twice, or a typed message has been taken before."""


@dataclass(frozen=True)
class Commit:
    before: Game | None
    """None for a game that is new."""
    outcome: Outcome
    interaction: int | None = None
    action: str = ""
    imported: Sequence[Entry] = ()
    pack: Pack | None = None
    """The pack of an imported game."""
    quotas: Quotas | None = None
    erase_later: bool = False
    """Whether to leave the blanking of the journal to `erasures.finish`."""
    typed: Posted | None = None
    """The message in a DM that this comes from."""


def recipient(game: Game, audience: str) -> int | None:
    """The user behind a private audience at this moment."""
    seat = game.seats.get(game.gm if audience == GM else audience)
    return seat.user if seat else None


def has_reader(game: Game, audience: str) -> bool:
    return audience == TABLE or bool(recipient(game, audience))


def users_of(game: Game | None) -> set[int]:
    return {seat.user for seat in game.seats.values() if seat.user} if game else set()


def write_commit(db: sqlite3.Connection, commit: Commit) -> Queued:
    before, outcome, game = commit.before, commit.outcome, commit.outcome.game
    if commit.interaction is not None:
        row = (commit.interaction, game.id, commit.action)
        if not db.execute("INSERT OR IGNORE INTO applied VALUES (?, ?, ?)", row).rowcount:
            raise AlreadyApplied
    marks = commit.typed and typed_messages.take(db, game.id, commit.typed)
    if commit.typed and not marks:
        raise AlreadyApplied
    _save_state(db, before, game)
    _save_snapshots(db, before, game)
    if outcome.shelf:
        shelves.save(db, game.id, outcome.shelf, outcome.files)
    journal.append(db, game.id, commit.imported)
    since, among = outcome.strike_from, outcome.strike_among
    struck = [] if since is None else journal.strike(db, game.id, since, among)
    routes = threads.for_new_cards(db, game.id, outcome.threads)
    journal.append(db, game.id, outcome.entries)
    threads.assign(db, game.id, routes)
    if before and before.channel != game.channel:
        threads.leave(db, game.id)
    if before and outcome.forgotten:
        if commit.erase_later:
            erasures.note(db, before, outcome.forgotten)
        else:
            journal.blank(db, game.id, outcome.forgotten)
    if before is None or outcome.shelf or game.ended_at or game.pack != before.pack:
        _account(db, commit)
    queued = _queue(db, struck, outcome)
    if outcome.fetched:
        card_files.try_again(db, [(Lane(game.id, GM), outcome.fetched)])
        outbox.move_to_the_bottom(db, Lane(game.id, GM), outcome.fetched)
    return {**queued, marks: None} if marks else queued


def _account(db: sqlite3.Connection, commit: Commit) -> None:
    """Measure the game, and refuse a new game, upload or picture for which there is no room."""
    before, outcome, game = commit.before, commit.outcome, commit.outcome.game
    if commit.pack:
        row = (game.pack, encode(commit.pack))
        db.execute("INSERT OR IGNORE INTO packs VALUES (?, 0, ?)", row)
    if game.pack != (before.pack if before else ""):
        uploads.use_pack(db, game)
    uploader = uploads.follow_shelf(db, game, outcome.shelf) if outcome.shelf else None
    sizes.measure(db, game.id)
    if quotas := commit.quotas:
        new_pictures = outcome.shelf and outcome.files.keys() & outcome.shelf.pictures.keys()
        if before is None:
            quotas.check_games(db, game.guild)
        if uploader:
            quotas.check_uploads(db, uploader)
        if before is None or uploader or new_pictures:
            quotas.check_bytes(db, game.guild)


def _queue(db: sqlite3.Connection, struck: list[tuple[str, str]], outcome: Outcome) -> Queued:
    game, entries = outcome.game, outcome.entries
    changed: defaultdict[str, dict[str, Entry | None]] = defaultdict(dict)
    for audience, card in struck:
        changed[audience][card] = None
    for entry in entries:
        if not entry.event.only_filed:
            changed[entry.audience][entry.card] = entry
    if outcome.fetched:
        changed[GM].setdefault(outcome.fetched, None)
    return {
        Lane(game.id, audience): outbox.enqueue(db, Lane(game.id, audience), cards)
        for audience, cards in changed.items()
        if has_reader(game, audience)
    }


def _index_row(game: Game) -> tuple[str, int, int, int | None, int | None]:
    return game.id, game.guild, game.channel, game.next_deadline, game.ended_at


def _save_state(db: sqlite3.Connection, before: Game | None, game: Game) -> None:
    if before is None or _index_row(before) != _index_row(game):
        try:
            db.execute(
                """INSERT INTO games (id, guild, channel, due, ended_at) VALUES (?1, ?2, ?3, ?4, ?5)
                ON CONFLICT (id) DO UPDATE SET channel = ?3, due = ?4, ended_at = ?5""",
                _index_row(game),
            )
        except sqlite3.IntegrityError:
            raise Refusal(CHANNEL_TAKEN) from None
    db.execute(
        "INSERT INTO states VALUES (?1, ?2) ON CONFLICT DO UPDATE SET document = ?2",
        (game.id, encode(game)),
    )
    old, new = users_of(before), users_of(game)
    for user in new - old:
        db.execute("INSERT INTO members (user, game) VALUES (?, ?)", (user, game.id))
    for user in old - new:
        db.execute("DELETE FROM members WHERE user = ? AND game = ?", (user, game.id))


def _save_snapshots(db: sqlite3.Connection, before: Game | None, game: Game) -> None:
    if before is None:
        return
    old, new = ({step.id for step in each.history} for each in (before, game))
    dropped = old - new
    for step in new - old:
        row = (game.id, step, encode(before.play))
        if dropped:  # Writing over a row touches fewer pages than deleting one and adding another.
            reuse = "UPDATE snapshots SET step = ?2, play = ?3 WHERE game = ?1 AND step = ?4"
            db.execute(reuse, (*row, dropped.pop()))
        else:
            db.execute("INSERT INTO snapshots VALUES (?, ?, ?)", row)
    for step in dropped:
        db.execute("DELETE FROM snapshots WHERE game = ? AND step = ?", (game.id, step))
