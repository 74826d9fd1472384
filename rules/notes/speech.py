"""The GM speaking as The Computer or as an NPC, to the table or to chosen players."""

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Field, Form, Offer, PickField, Receipt, Reply, TextField
from rules.base.values import Who, Words
from rules.characters import presence
from rules.characters.npcs import Reveal, reveal
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import TableEvent
from rules.kernel.pictures import keep_shown
from rules.kernel.shelf import StoredPicture, Upload
from rules.kernel.turn import Turn
from rules.notes.posting import A_PICTURE, Letter, Persona
from rules.notes.writing import whisper_tracked
from rules.reading.full_names import split_name
from rules.reading.names import exact, fold, listed
from rules.scenes import parties

THE_COMPUTER = "The Computer"


class Speech(TableEvent, frozen=True):
    """With neither a speaker nor a voice, it is The Computer."""

    text: Words
    speaker: Who | None = None
    voice: Words | None = None
    picture: StoredPicture | None = None


class PrivateSpeech(Letter, frozen=True):
    text: Words
    speaker: Who | None = None
    voice: Words | None = None
    picture: StoredPicture | None = None
    key: str = ""

    @property
    def author(self) -> Persona:
        return Persona(self.speaker, None if self.speaker else self.voice or Words(THE_COMPUTER))

    @property
    def said(self) -> Words:
        return self.text if self.text.text else A_PICTURE


class Say(Action, frozen=True):
    text: str = ""
    speaker: str = ""
    to: str = ""
    picture: Upload | None = None

    def apply(self, turn: Turn) -> Reply:
        text = turn.words(self.text, limits.NOTE, "A speech", lines=True)
        voice = turn.words(self.speaker, limits.TITLE, "A speaker's name")
        listeners = cast.find_many(turn, self.to, Character) if self.to.strip() else []
        if text is None and self.picture is None:
            return self._form(turn, listeners)
        npc = None
        if (
            voice is None
            or fold(voice.text) in ("the computer", "computer", "friend computer")
            or (npc := _npc_named(turn, voice.text))
        ):
            voice = None
        text, picture = text or _no_words(turn), self._kept_picture(turn)
        speaker = npc.who if npc else None
        said_as = f"Said as {speaker or (voice and voice.text) or THE_COMPUTER}"
        if listeners:
            copy = text if text.text else Words("A picture")
            whisper_tracked(turn, listeners, PrivateSpeech(text, speaker, voice, picture), copy)
            return Receipt(f"{said_as}, to {listed(listeners)} alone.")
        if npc:
            reveal(turn, npc.id)
        turn.announce(Speech(text, speaker, voice, picture))
        turn.did("an announcement")
        # No card has warned the GM, and The Computer may well speak of somebody in hiding.
        party = parties.callers_party(turn)
        here = presence.npcs_at(turn, party.scene if party else turn.play.scene)
        named = presence.named_among(turn, text.text, here)[: limits.OFFERS]
        hidden = f" Still hidden: {listed(named)}." if named else ""
        offers = tuple(Offer(f"Reveal {each.name}", Reveal(each.id)) for each in named)
        return Receipt(f"{said_as}.{hidden}", offers, fleeting=not named)

    def _kept_picture(self, turn: Turn) -> StoredPicture | None:
        if self.picture is None:
            return None
        turn.keep_file(self.picture.picture.digest, self.picture.content)
        keep_shown(turn, self.picture.picture, by=turn.game.gm)
        return self.picture.picture

    def _form(self, turn: Turn, listeners: list[Character]) -> Form:
        hint = "Blank: The Computer"
        fields: list[Field] = [
            TextField("text", "Words", limits.NOTE, required=True),
            TextField("speaker", "Speaker", limits.TITLE, value=self.speaker, hint=hint),
        ]
        if listeners:
            team = cast.choices(cast.require_team(turn, Character))
            chosen = tuple(c.id for c in listeners)
            fields.append(PickField("to", "To", team, many=True, chosen=chosen))
        return Form("Say", Say(), tuple(fields))


def _no_words(turn: Turn) -> Words:
    """Empty words, counted as typed, so that a picture from a private thread needs consent too."""
    turn.typed.append(Words(""))
    return turn.typed[-1]


def _npc_named(turn: Turn, typed: str) -> Character | None:
    """Only by its whole name: the GM may speak as anyone, so Guard must not match Guardbot."""
    npcs = [c for c in cast.known(turn, Character) if not c.seat]
    for wanted in (typed, split_name(typed).name):
        for npc in npcs:
            if exact(wanted, (npc.name, str(npc), cast.told_apart(npc), f"{npc.name} (NPC)")):
                return npc
    return None
