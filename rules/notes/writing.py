"""Writing a note, to the GM, from the GM or between players, and closing the slot."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action, Role
from rules.base.replies import (
    Field,
    Form,
    Offer,
    Option,
    PickField,
    Receipt,
    Refusal,
    Reply,
    TextField,
)
from rules.base.values import MINUTE, Moment, duration
from rules.kernel import cast, team_codes
from rules.kernel.character import Character
from rules.kernel.events import TableEvent
from rules.kernel.turn import Turn
from rules.notes import addressing, posting
from rules.notes.addressing import Address
from rules.notes.contacts import THE_GM, code_of, contacts_of, is_code, manned_groups
from rules.notes.posting import Note, NoteSent, Persona
from rules.reading.names import listed, within

COPY_HINT = "The GM gets a copy of a note to another player."
_LONGEST_TITLE = 45
_SPANS_IN_MINUTES = (10, 30, 120, 24 * 60, 0)


def require_open_slot(turn: Turn) -> None:
    if not turn.is_gm and turn.now < turn.game.notes_closed_until:
        minutes = -((turn.now - turn.game.notes_closed_until) // MINUTE)
        raise Refusal(f"The GM has closed the note slot. It opens again within {minutes} min.")


def passed(to: Iterable[object], *, copied: bool) -> str:
    return f"Note passed to {listed(to) or 'the GM'}.{' The GM has a copy.' if copied else ''}"


def _sender(turn: Turn, actor: str) -> Character | None:
    """None when the GM writes as the GM."""
    if turn.is_gm and not actor:
        return None
    require_open_slot(turn)
    return cast.playing(turn, actor, Character)


def _replier(turn: Turn) -> Character:
    """Orders are answered in character. From the GM, a note to a society goes to its members."""
    if turn.is_gm and cast.own(turn, Character) is None:
        raise Refusal("Only a character can reply to orders, and you have none. Nothing was sent.")
    require_open_slot(turn)
    return cast.playing(turn, "", Character)


def _title_for(everyone: list[Character]) -> str:
    named = f"Note to {', '.join(c.name for c in everyone)}"
    return named if len(named) <= _LONGEST_TITLE else f"Note to all {len(everyone)} of them"


def reader_field(turn: Turn, to: str = "") -> PickField:
    """The GM's list for any private word. `addressing.readers` reads what is chosen."""
    team = cast.require_team(turn, Character)
    return _picker(turn, None, team, addressing.resolve(turn, to, None) if to else Address())


def _picker(
    turn: Turn, sender: Character | None, others: list[Character], chosen: Address
) -> PickField:
    offered = sender is None and team_codes.are_distinct(turn)
    everyone = (Option("Everyone", team_codes.encode(others)),) if offered else ()
    book = contacts_of(turn, sender) if sender else manned_groups(turn)
    contacts = dict.fromkeys(contact.option for contact in (*chosen.contacts, *book))
    listed_ones = (*everyone, *cast.choices(others), *contacts)
    hints = ["Leave this empty to write to the GM alone."] if sender else []
    if len(listed_ones) > limits.OPTIONS:
        hints.append("Name anyone not listed in /note to.")
    return PickField(
        "to",
        "To",
        listed_ones,
        required=bool(chosen.everyone) or sender is None,
        many=True,
        chosen=(*(c.id for c in chosen.players), *(c.code for c in chosen.contacts)),
        hint=" ".join(hints),
    )


class NoteForm(Action, frozen=True):
    role = Role.SEATED
    to: str = ""
    actor: str = ""

    def _chosen(self, turn: Turn, sender: Character | None) -> Address:
        try:
            return addressing.resolve(turn, self.to, sender) if self.to else Address()
        except addressing.SharedName as shared:
            if shared.typed != self.to.strip():
                raise
            actor = sender.id if sender and self.actor else ""
            offers = [Offer(label, NoteForm(to, actor)) for label, to in shared.choices.items()]
            raise Refusal(str(shared), *offers[: limits.OFFERS]) from None

    def apply(self, turn: Turn) -> Reply:
        is_reply = is_code(self.to) and not self.actor
        sender = _replier(turn) if is_reply else _sender(turn, self.actor)
        chosen = self._chosen(turn, sender)
        players, contacts = chosen.players, chosen.contacts
        others = [c for c in cast.team(turn, Character) if sender is None or c.id != sender.id]
        if sender is None and not others:
            raise Refusal("Nobody has joined yet, so there is nobody to write to.")
        if sender is None and (nobody := addressing.unmanned(turn, chosen)):
            raise Refusal(nobody)
        hints = [COPY_HINT] if sender and (players or not contacts) else []
        if turn.settings.notes == "seen":
            hints.append("Blank passes a decoy.")
        required = turn.settings.notes != "seen"
        fields: list[Field] = [
            TextField("text", "Note", limits.NOTE, required, hint=" ".join(hints))
        ]
        # A player is named too, since they may be the GM by the time that they send it.
        submit = PassNote(actor=sender.id if sender else "")
        is_whole_team = len(players) == len(others) and team_codes.are_distinct(turn)
        if len(chosen.everyone) == 1:
            # By its own name, so that it goes to no other if their society changes meanwhile.
            to = players[0].id if players else code_of(str(contacts[0]))
            submit, title = replace(submit, to=to), f"Note to {chosen.everyone[0]}"
        elif players and is_whole_team and not contacts:
            submit, title = replace(submit, to=team_codes.encode(players)), _title_for(players)
        else:
            title = "Pass a note"
            fields.append(_picker(turn, sender, others, chosen))
        if sender is None:
            group = str(contacts[0]) if len(contacts) == 1 and not players else ""
            hint = "Anyone. Blank for the GM."
            fields.append(TextField("signed", "Signed", limits.TITLE, value=group, hint=hint))
        return Form(title, submit, tuple(fields))


class PassNote(Action, frozen=True):
    role = Role.SEATED
    to: str = ""
    actor: str = ""
    text: str = ""
    signed: str = ""

    def apply(self, turn: Turn) -> Reply:
        sender = _sender(turn, self.actor)
        text = turn.words(self.text, limits.NOTE, "A note", lines=True)
        signed = None if sender else turn.words(self.signed, limits.TITLE, "A signature")
        if turn.settings.notes == "seen" and not (sender and sender.hidden):
            passer = sender or (addressing.signing_player(turn, signed.text) if signed else None)
            posting.show_passing(turn, passer.who if passer else None)
        elif text is None:
            raise Refusal(
                "The note is blank, so it was not sent. Decoys need the notes setting on seen."
            )
        if text is None:
            return Receipt("Decoy passed. Try to look guilty.")
        to = addressing.resolve(turn, self.to, sender)
        if sender is None:
            return _from_gm(turn, to, posting.note_from(addressing.signed_as(turn, signed), text))
        if to.players and not sender.seat:
            posting.post_from_gm(turn, to.players, posting.note_from(Persona(sender.who), text))
        elif to.players:
            posting.post_to_players(turn, sender.who, to.players, text)
        for contact in to.contacts:
            persona = None if contact is THE_GM else contact.persona
            posting.post_to_gm(turn, sender.who, text, persona)
        if not to.everyone:
            posting.post_to_gm(turn, sender.who, text)
        copied = bool(to.players and sender.seat) and THE_GM not in to.contacts
        return Receipt(passed(to.everyone, copied=copied))


def _from_gm(turn: Turn, to: Address, note: Note) -> Receipt:
    """A group with no members is not refused: the table would see no note pass, and learn that."""
    readers, nobody = addressing.readers_at(turn, to), addressing.unmanned(turn, to)
    if readers:
        posting.post_from_gm(turn, readers, note)
    return Receipt(f"{passed(readers or ['nobody'], copied=False)} {nobody}".strip())


class ReportDelivery(Action, frozen=True):
    role = Role.BOT
    card: str
    seat: str
    delivered: bool

    def apply(self, turn: Turn) -> None:
        if sent := turn.find_report(self.card, NoteSent):
            state = "delivered" if self.delivered else "inbox"
            to = tuple(replace(a, state=state) if a.seat == self.seat else a for a in sent.to)
            if to != sent.to:
                turn.report(replace(sent, to=to), self.card)


class NoteSlot(TableEvent, frozen=True):
    lasting = True
    closed_until: Moment | None


class CloseNotes(Action, frozen=True):
    minutes: int = 10

    def apply(self, turn: Turn) -> Reply:
        within(self.minutes, 0, 24 * 60, "The minutes")
        until = turn.now + self.minutes * MINUTE
        turn.set_game(notes_closed_until=until)
        turn.announce(NoteSlot(until if self.minutes else None))
        if not self.minutes:
            return Receipt("The note slot is open.", fleeting=True)
        others = (
            Offer(
                duration(minutes * 60) if minutes else "Open it", CloseNotes(minutes), in_place=True
            )
            for minutes in _SPANS_IN_MINUTES
            if minutes != self.minutes
        )
        return Receipt(f"The note slot is closed for {duration(self.minutes * 60)}.", tuple(others))
