"""Giving a page's read-aloud text and handouts to the table, or to chosen players."""

from msgspec.structs import replace

from rules.base.action import Action, Lookup, Role
from rules.base.fingerprints import key_of
from rules.base.replies import Form, Option, PickField, Refusal, Reply, UploadField
from rules.base.values import Who, Words
from rules.kernel import cast
from rules.kernel.beats import Beat
from rules.kernel.character import Character
from rules.kernel.events import TableEvent
from rules.kernel.mission_text import current_run
from rules.kernel.pictures import keep_shown, make_room, require_room
from rules.kernel.shelf import StoredPicture, Upload
from rules.kernel.turn import Turn
from rules.missions.document.model import Handout, ReadAloud
from rules.missions.play import sight
from rules.missions.play.corrections import versions
from rules.missions.play.keys import Piece, private_key
from rules.missions.play.loading import pictures_in
from rules.missions.play.open_mission import (
    OpenMission,
    begin_once,
    change_run,
    done_among,
    mark_done,
    opened,
    ticks_on,
)
from rules.missions.play.page_card import PageNews, show_page
from rules.missions.play.sending import pair_off_for, rival_of
from rules.notes import addressing
from rules.notes.posting import A_PICTURE, Letter, post_from_gm
from rules.notes.secret_orders import RIVAL, quotable
from rules.notes.writing import reader_field
from rules.reading.markdown.retyping import retyped
from rules.reading.names import listed

_THE_TABLE = "table"


class Presented(TableEvent, frozen=True):
    """A handout's name and caption may say too much, so only its picture is here."""

    reading: Words | None = None
    picture: StoredPicture | None = None

    @property
    def beat(self) -> Beat:
        return Beat("reading", markdown=self.reading, picture=self.picture is not None)


class PresentedPrivately(Letter, frozen=True):
    reading: Words | None = None
    picture: StoredPicture | None = None
    key: str = ""
    rival: Who | None = None

    @property
    def said(self) -> Words:
        if self.reading is None:
            return A_PICTURE
        return quotable(replace(self.reading, text=retyped(self.reading.text).plain))


class PictureForGm(Reply, frozen=True):
    picture: StoredPicture


def _picture(piece: Piece) -> StoredPicture:
    if piece.picture is None:
        raise Refusal("That handout has no picture yet. Upload one from its page.")
    return piece.picture


def _content(turn: Turn, mission: OpenMission, piece: Piece) -> Presented:
    if isinstance(piece.block, ReadAloud):
        return Presented(reading=mission.words(piece.block.markdown))
    keep_shown(turn, _picture(piece), by=mission.run.ref)
    return Presented(picture=piece.picture)


def _is_never_posted(piece: Piece) -> bool:
    return isinstance(piece.block, ReadAloud) and piece.block.whisper


def _to_the_table(turn: Turn, mission: OpenMission, piece: Piece) -> None:
    if _is_never_posted(piece):
        raise Refusal("That text is for one player. Change who reads what is in its page's menu.")
    content = _content(turn, mission, piece)
    begin_once(turn)
    turn.announce(content)
    mark_done(turn, piece.key)
    if content.reading:
        sight.reveal_named(turn, mission, content.reading.text)
    turn.did("a handout" if content.picture else "a reading")


class Present(Action, frozen=True):
    """Read out, or Show."""

    ref: str
    page: str
    piece: str
    anyway: bool = False
    """Whether the card showed that it was private."""

    def apply(self, turn: Turn) -> Reply:
        mission = opened(turn, self.ref, self.page)
        piece = mission.piece(self.piece)
        ticks = ticks_on(turn, mission)
        if piece.key in ticks:
            raise Refusal("The table has had that already. Its page's menu can send it again.")
        if not self.anyway and (piece.block.whisper or piece.private_key in ticks):
            raise Refusal("That is for chosen players, so it was not posted. /mission shows it.")
        _to_the_table(turn, mission, piece)
        return show_page(turn, self.page)


def whisper(turn: Turn, readers: list[Character], content: Presented) -> None:
    letter = PresentedPrivately(content.reading, content.picture)
    if not (content.reading and RIVAL in content.reading.text):
        post_from_gm(turn, readers, letter)
        return
    pair_off_for(turn, content.reading)
    for reader in readers:
        post_from_gm(turn, [reader], replace(letter, rival=rival_of(turn, reader)))


def hand_out_once(turn: Turn, what: str, readers: list[Character], since: int | None) -> None:
    """Tick what was just sent, and refuse it if another form has sent it `since` this one opened.

    These ticks matter only while a form is open, so a correction need not carry them.
    """
    ticks = {key_of("handed out", what, reader.id): reader for reader in readers}
    done, standing = current_run(turn).done, done_among(turn, ticks)
    if since is not None and (
        had := [ticks[t] for t in ticks if t in standing and done[t] >= since]
    ):
        raise Refusal(
            f"That went to {listed(had)} after this form opened, so nothing was sent. "
            "To send it again, choose it on the page again."
        )
    for tick in ticks:
        mark_done(turn, tick, for_good=True)


class PresentTo(Action, frozen=True):
    ref: str
    page: str
    piece: str
    to: str = ""
    since: int | None = None
    """The length of the journal when the form opened."""

    def apply(self, turn: Turn) -> Reply:
        mission = opened(turn, self.ref, self.page)
        piece = mission.piece(self.piece)
        if not self.to:
            return self._form(turn, piece)
        if self.to == _THE_TABLE:
            _to_the_table(turn, mission, piece)
            return show_page(turn, self.page)
        if _THE_TABLE in self.to.split(","):
            raise Refusal("Choose some players or the whole table, not both. Nothing was sent.")
        readers = addressing.readers(turn, self.to)
        whisper(turn, readers, _content(turn, mission, piece))
        mark_done(turn, piece.private_key)
        if piece.picture:
            mark_done(turn, private_key(piece.picture.digest), for_good=True)
        hand_out_once(turn, piece.key, readers, self.since)
        news = PageNews(mission.words("Whispered to {who}."), tuple(c.who for c in readers))
        return show_page(turn, self.page, [news])

    def _form(self, turn: Turn, piece: Piece) -> Form:
        is_private = _is_never_posted(piece)
        has_readers = is_private or cast.team(turn, Character)
        field = reader_field(turn) if has_readers else PickField("to", "To", (), many=True)
        table = () if is_private else (Option("The whole table, in the channel", _THE_TABLE),)
        field = replace(field, options=(*table, *field.options), hint="")
        title = "Send the handout" if isinstance(piece.block, Handout) else "Send the text"
        return Form(title, replace(self, since=turn.game.entries), (field,))


class LookAtHandout(Lookup, frozen=True):
    role = Role.GM
    ref: str
    page: str
    piece: str

    def apply(self, turn: Turn) -> Reply:
        return PictureForGm(_picture(opened(turn, self.ref, self.page).piece(self.piece)))


class UploadHandout(Action, frozen=True):
    ref: str
    page: str
    piece: str
    picture: Upload | None = None

    def apply(self, turn: Turn) -> Reply:
        mission = opened(turn, self.ref, self.page)
        handout = mission.piece(self.piece).block
        assert isinstance(handout, Handout)
        if self.picture is None:
            hint = "PNG, JPEG, GIF or WebP. Only you see it until you press Show."
            field = UploadField("picture", handout.caption or "Picture", hint)
            return Form("Upload the handout", self, (field,))
        pictures = pictures_in(mission.document, mission.run.pictures)
        pictures[handout.name] = self.picture.picture
        require_room(pictures)
        turn.keep_file(self.picture.picture.digest, self.picture.content)
        run, _ = versions.corrected(turn, replace(mission.run, pictures=pictures, edited=True))
        change_run(turn, pictures=pictures, edited=True, done=run.done)
        turn.add_author(mission.run.ref)
        make_room(turn)
        return show_page(turn, self.page)
