"""Giving a page's read-aloud text and handouts to the table, or to chosen players."""

from msgspec.structs import replace

from rules.base.action import Action, Lookup, Role
from rules.base.replies import Form, Option, PickField, Refusal, Reply, UploadField
from rules.base.values import Words
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import TableEvent
from rules.kernel.pictures import keep_shown, make_room, require_room
from rules.kernel.shelf import StoredPicture, Upload
from rules.kernel.turn import Turn
from rules.missions.document.model import Handout, ReadAloud
from rules.missions.play import sight
from rules.missions.play.corrections import versions
from rules.missions.play.keys import Piece
from rules.missions.play.loading import pictures_in
from rules.missions.play.open_mission import (
    OpenMission,
    begin_once,
    change_run,
    mark_done,
    opened,
    ticks_on,
)
from rules.missions.play.page_card import show_page
from rules.notes.posting import A_PICTURE, Letter
from rules.notes.writing import whisper_tracked
from rules.reading.markdown.retyping import retyped

_THE_TABLE = "table"


class Presented(TableEvent, frozen=True):
    """A handout's name and caption may say too much, so only its picture is here."""

    reading: Words | None = None
    picture: StoredPicture | None = None


class PresentedPrivately(Letter, frozen=True):
    reading: Words | None = None
    picture: StoredPicture | None = None
    key: str = ""

    @property
    def said(self) -> Words:
        if self.reading is None:
            return A_PICTURE
        return replace(self.reading, text=retyped(self.reading.text).plain)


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


class PresentTo(Action, frozen=True):
    ref: str
    page: str
    piece: str
    to: str = ""

    def apply(self, turn: Turn) -> Reply:
        mission = opened(turn, self.ref, self.page)
        piece = mission.piece(self.piece)
        if not self.to:
            players = cast.choices(cast.team(turn, Character))
            if _is_never_posted(piece):
                cast.require_team(turn, Character)
            else:
                players = (*players, Option("The whole table, in the channel", _THE_TABLE))
            title = "Send the handout" if isinstance(piece.block, Handout) else "Send the text"
            return Form(title, self, (PickField("to", "To", players, many=True),))
        if _THE_TABLE not in self.to.split(","):
            self._to_players(turn, mission, piece)
        elif self.to == _THE_TABLE:
            _to_the_table(turn, mission, piece)
        else:
            raise Refusal("Choose some players or the whole table, not both. Nothing was sent.")
        return show_page(turn, self.page)

    def _to_players(self, turn: Turn, mission: OpenMission, piece: Piece) -> None:
        content = _content(turn, mission, piece)
        event = PresentedPrivately(content.reading, content.picture)
        what = f"{'A handout' if content.picture else 'Text'} from {mission.page.title[:100]}"
        whisper_tracked(turn, cast.find_many(turn, self.to, Character), event, mission.words(what))
        mark_done(turn, piece.private_key)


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
