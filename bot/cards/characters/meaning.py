"""Asking the GM whom a player meant, and telling that player."""

from bot.cards.card import Button, Card, card, render
from bot.cards.text import colour, dotted, name, plain, said, small
from rules.base.text import clip
from rules.characters.meaning import (
    GoOn,
    MeaningGiven,
    NobodyIsMeant,
    SayWhoIsMeant,
    label_of,
    name_for_npc,
)
from rules.characters.unlisted import WhoIsMeant
from rules.reading.names import fold

_FOR_THE_GM = {
    "meant": "It went ahead.",
    "nobody": "You told them: nobody.",
    "refused": "It could not be done as typed, and they were told why.",
    "superseded": "They have sealed something else since, which stands.",
    "round": "A round closed or began first, so nothing was done.",
    "scene": "The scene changed first, so nothing was done.",
    "closed": "The mission closed first, so nothing was done.",
    "ended": "The game ended first, so nothing was done.",
    "gone": "They died or left first, so nothing was done.",
}
_FOR_THE_PLAYER = {
    "nobody": "The GM says that there is nobody like that here.",
    "refused": "But it could not be done.",
    "superseded": "You have sealed something else since, which stands.",
    "round": "A round closed or began before the GM answered.",
    "scene": "The scene changed before the GM answered.",
    "closed": "The mission closed before the GM answered.",
    "ended": "The game ended before the GM answered.",
    "gone": "You died before the GM answered.",
}
_DETAILS = {
    "amount": "Credits: {}",
    "reason": "For “{}”",
    "weapon": "With {}",
    "spend": "Spending {}",
    "intent": "Trying to “{}”",
    "own_words": "“{}”",
    "excuse": "Excuse: “{}”",
    "count": "{} of them",
}


def _detail(field: str, value: str) -> str:
    label = plain(field.replace("_", " ").capitalize())
    return _DETAILS[field].format(value) if field in _DETAILS else f"{label}: {value}"


@render.register
def _question(asked: WhoIsMeant) -> Card:
    typed = asked.details
    secretly = ", in secret" if typed.pop("secret", None) else ""
    details = (_detail(field, said(words, 100)) for field, words in typed.items())
    lines = [
        f"{name(asked.who)} {plain(asked.deed)} “{said(asked.named)}”{secretly}.",
        small(dotted(*details)),
    ]
    if asked.ending:
        meant = f"That is {name(asked.meant)}. " if asked.meant else ""
        return card(
            *lines, meant + _FOR_THE_GM[asked.ending], colour=colour(asked.who), notify=False
        )
    new = name_for_npc(asked.named.text)
    if any(fold(each.who.name) == fold(new) for each in asked.likely):
        new = ""  # It would take the name of the one who is surely meant.
    return card(
        *lines,
        "Nobody in sight has that name. **Who is meant?**",
        small("The table sees a hidden or new NPC enter."),
        small("Answer before the round closes." if asked.in_round else ""),
        [Button(label_of(each), SayWhoIsMeant(asked.ref, each.who.id)) for each in asked.likely],
        [
            Button(f"New NPC: {clip(new, 60)}", SayWhoIsMeant(asked.ref, new=True))
            if new
            else None,
            Button("Someone else…", SayWhoIsMeant(asked.ref)),
            Button("Nobody", NobodyIsMeant(asked.ref), "bad"),
        ],
        colour=colour(asked.who),
        push=f"A question waits for you: {name(asked.who)}",
    )


@render.register
def _answer(told: MeaningGiven) -> Card:
    named = f"“{said(told.named)}”"
    receipt = said(told.receipt, 1000)
    for number, who in enumerate(told.team):
        receipt = receipt.replace(f"{{{number}}}", plain(who))
    return card(
        f"{named} is {name(told.meant)}." if told.meant else f"You asked who {named} is.",
        _FOR_THE_PLAYER.get(told.ending, ""),
        receipt,
        small("" if told.meant else "Nothing was done or spent."),
        [Button("Go on", GoOn(told.ref), "primary")] if told.unfinished else None,
        push="About your question to the GM",
    )
