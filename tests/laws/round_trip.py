"""A name that the bot prints can be typed back. A refused form gives back what was typed."""

from bot import components
from bot.cards.card import render
from bot.files.transcript import card_text
from bot.incoming.refused_forms import RefusedForms
from rules.base.replies import Refusal, TextField
from rules.base.values import Who
from rules.kernel import cast, groups, kit
from rules.kernel.character import Character
from rules.kernel.walking import everything_in
from rules.notes.writing import PassNote
from rules.things.giving import Give
from rules.things.handling import DropItem
from rules.things.requisitions import IssueWrongThing, RequisitionFiled


def after(game, move):
    if move.refused and game.monkey.submitted:
        yield from _given_back(game.monkey.submitted, move.action)
    if move.outcome.changed:
        yield from _names(game, move)
        yield from _things(game, move)
        yield from _addressees(game, move)


def _given_back(form, action):
    texts = [field.name for field in form.fields if isinstance(field, TextField)]
    typed = {name: str(getattr(action, name) or "") for name in texts}
    sent = [{"component": {"custom_id": name, "value": text}} for name, text in typed.items()]
    forms = RefusedForms()
    forms.note_opened(1, "game", form)
    back = forms.give_back(1, {**components.form(form, "game", "n"), "components": sent})
    shown = card_text(render(back)) if back else ""
    if any(text not in shown for text in typed.values()):
        yield "a refused form's text is gone", form.title
    elif back and not typed.items() <= _values(forms.reopen(1, back.reopen.token)).items():
        yield "a refused form reopens without its text", form.title


def _values(form):
    return {field.name: field.value for field in form.fields if isinstance(field, TextField)}


def _names(game, move):
    turn = game.as_gm()
    here = {c.who for c in turn.characters(Character)}
    for entry in move.sent:
        named = {who: None for who in everything_in(entry.event) if isinstance(who, Who)}
        for group in groups.gathered(who for who in named if who in here):
            try:
                found = cast.find_many(turn, groups.title(group), Character)
            except Refusal as refusal:
                if "could be" not in str(refusal):  # A player and an NPC may share a name.
                    yield "a name is not read back", (groups.title(group), str(refusal))
                continue
            # A lone `Guard` is printed so. Once there are others, that name means them all.
            is_bare = len(group) == 1 and not groups.split(group[0].name)[1]
            if {c.who for c in found} != set(group) and not is_bare:
                yield "a name is read as another", groups.title(group)


def _things(game, move):
    old = move.before.play.characters
    for carrier in game.as_gm().characters(Character):
        earlier = kit.piles(old[carrier.id].gear) if carrier.id in old else []
        for pile in kit.piles(carrier.gear):
            if pile not in earlier and game.is_due("label", move.name):
                yield from _typed_back(game, carrier, pile)
    for filed in move.events(RequisitionFiled):
        for label in ("Spoon ×3", "Grenade (concealed)") if filed.waiting else ():
            with game.aside():
                issued = game.move(game.gm, IssueWrongThing(filed.ref, 0, label))
            for event in issued.events(RequisitionFiled):
                thing = event.lines[0].issued_instead
                if thing and kit.read_label(label) != (thing.name, thing.concealed):
                    yield "a label is taken for a name", label


def _typed_back(game, carrier, pile):
    dropped = game.refusal_of(game.gm, DropItem(carrier.id, str(pile)))
    if dropped and "does not have" in dropped:
        yield "a thing cannot be dropped by its label", str(pile)
    with game.aside():
        game.move(game.gm, Give(carrier.id, str(pile), take=True))
        if kit.find(game.game.play.characters[carrier.id].gear, pile):
            yield "a thing cannot be taken by its label", str(pile)


def _addressees(game, move):
    """Whom a receipt says that a note went to, together with the GM, whom others name too."""
    if not (isinstance(move.action, PassNote) and move.caller.user != game.gm.user):
        return
    said = move.outcome.reply.text.removeprefix("Note passed to ").partition(".")[0]
    if move.action.text and game.is_due("addressees"):
        to = ", ".join(dict.fromkeys(["the GM", *said.split(", ")]))
        (writer,) = game.readers_of(move.caller)
        refusal = game.refusal_of(writer, PassNote(to, text="Again"))
        if refusal and "Redacted" not in said:  # Those who deleted their data share that name.
            yield "an addressee is not read back", (to, refusal)
