"""The GM speaking as The Computer or as an NPC, to the table or to chosen players."""

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import Field, Form, Offer, Receipt, Reply, TextField
from rules.base.values import Who, Words
from rules.characters import presence
from rules.characters.npcs import Reveal, reveal
from rules.kernel.beats import Beat
from rules.kernel.events import TableEvent
from rules.kernel.pictures import keep_shown
from rules.kernel.shelf import StoredPicture, Upload
from rules.kernel.turn import Turn
from rules.notes import addressing
from rules.notes.posting import A_PICTURE, Letter, Persona, post_from_gm
from rules.notes.writing import reader_field
from rules.reading.names import fold, listed
from rules.scenes import parties

THE_COMPUTER = "The Computer"


class Speech(TableEvent, frozen=True):
    """With neither a speaker nor a voice, it is The Computer."""

    text: Words
    speaker: Who | None = None
    voice: Words | None = None
    picture: StoredPicture | None = None

    @property
    def beat(self) -> Beat:
        who, has_picture = (self.speaker,) if self.speaker else (), self.picture is not None
        return Beat("speech", who, self.voice, markdown=self.text, picture=has_picture)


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
        listeners = addressing.readers(turn, self.to) if self.to.strip() else []
        if text is None and self.picture is None:
            return self._form(turn)
        if voice and fold(voice.text) in ("the computer", "computer", "friend computer"):
            voice = None
        text, picture = text or _no_words(turn), self._kept_picture(turn)
        if listeners:
            signer = addressing.spoken_as(turn, voice)
            speech = PrivateSpeech(text, signer.who, signer.signed, picture)
            post_from_gm(turn, listeners, speech)
            return Receipt(f"Said as {speech.author}, to {listed(listeners)} alone.")
        npc = addressing.npc_named(turn, voice.text) if voice else None
        speaker, voice = (npc.who, None) if npc else (None, voice and addressing.as_a_voice(voice))
        said_as = f"Said as {speaker or (voice and voice.text) or THE_COMPUTER}"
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

    def _form(self, turn: Turn) -> Form:
        hint = "Blank: The Computer"
        fields: list[Field] = [
            TextField("text", "Words", limits.NOTE, required=True),
            TextField("speaker", "Speaker", limits.TITLE, value=self.speaker, hint=hint),
        ]
        if self.to.strip():
            fields.append(reader_field(turn, self.to))
        return Form("Say", Say(), tuple(fields))


def _no_words(turn: Turn) -> Words:
    """Empty words, counted as typed, so that a picture from a private thread needs consent too."""
    turn.typed.append(Words(""))
    return turn.typed[-1]
