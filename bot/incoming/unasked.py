"""Acts whose target matched nobody, held until their player chooses to ask the GM."""

from msgspec.structs import replace

from bot.base.recent import Recent
from bot.errands import AskTheGm
from bot.incoming.visit import Visit
from bot.pipeline import fresh_token
from rules.base import limits
from rules.base.replies import Form, Offer, Receipt, Refusal, Reply, TextField
from rules.characters.unlisted import AskWhoIsMeant, CouldAsk

_NAME = TextField(
    "name", "Who?", limits.LABEL, required=True, hint="A name, or words such as: the tall guard"
)


class Unasked:
    """They are only in memory. The player has been told that nothing was done."""

    def __init__(self) -> None:
        self._held: Recent[tuple[int, str], AskWhoIsMeant] = Recent(1024)

    def offer(self, user: int, refusal: CouldAsk) -> Receipt:
        token = fresh_token()
        self._held.put((user, token), refusal.ask)
        label = "Ask the GM" if refusal.ask.name else "Name them"
        return Receipt(str(refusal), (Offer(label, AskTheGm(token), in_place=True),))

    async def ask(self, visit: Visit, pressed: AskTheGm) -> Reply:
        key = visit.interaction.user.id, pressed.token
        ask = self._held.get(key)
        if ask is None:
            raise Refusal("That was sent already, or has waited too long. Try it afresh.")
        if not (ask.name or pressed.name or visit.caller.answering_form):
            return Form("Whom do you mean?", pressed, (_NAME,))
        reply = await visit.act(replace(ask, name=ask.name or pressed.name))
        self._held.drop(key)
        return reply or Receipt("Done.")
