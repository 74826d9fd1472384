"""Joining, leaving, and the GM's seat."""

from bot.cards import text
from bot.cards.card import (
    AMBER,
    COMPUTER,
    IN_PLACE,
    Button,
    Card,
    Divider,
    card,
    render,
    render_all,
)
from bot.cards.characters.people import facts_line
from bot.cards.text import colour, crowd, deadline, dotted, labelled, name, plain, said, small
from rules.base.text import clip
from rules.seats.handover import AcceptHandover, GmWelcomed, HandoverOffered
from rules.seats.joining import AnswerJoin, Join, JoinDeclined, JoinRequest
from rules.seats.leaving import NpcLeft, NpcsLeft
from rules.seats.pregens import AT_RANDOM, PregensOffered
from rules.seats.seats import TeamChanged
from rules.seats.welcome import Arrival, Welcome
from rules.views.help import Help
from rules.views.screen import ShowScreen

_TEAM_CHANGES = {
    "joined": "reports for duty",
    "returned": "is back on duty",
    "claimed": "has been claimed by their player",
    "left": "has left the team",
    "removed": "has been removed from the team",
}


@render.register
def _team_changed(event: TeamChanged) -> Card:
    return card(
        f"{name(event.who)} {_TEAM_CHANGES[event.how]}.",
        facts_line(event.facts),
        text.remark(event),
        colour=colour(event.who),
    )


@render.register
def _welcome(event: Welcome) -> Card:
    you = f"You, {plain(event.who.name)}, are" if event.who else "You will be"
    gm = f", {said(event.gm)}," if event.gm else ""
    return card(
        "### Welcome to Alpha Complex",
        "**The Computer** rules this underground city. It is your friend. It executes traitors.\n",
        f"{you} a **Troubleshooter**: it sends your team to find trouble and shoot it.\n",
        "Your secrets and secret orders are **treason**. Hide them from The Computer and your "
        "teammates. They have secrets too, so blame them first: **betrayal is the game**. Dead? "
        "You have spare clones.",
        Divider(),
        f"Your game master (GM){gm} plays everyone else. Say aloud what you do. For anything "
        "risky, press **Act**. To tell the GM a secret, **type in my DM**.",
        colour=COMPUTER,
        notify=False,
    )


@render_all.register
def _arrival(arrival: Arrival) -> list[Card]:
    return [render(each) for each in arrival.cards]


@render.register
def _join_request(event: JoinRequest) -> Card:
    wish = f"claim {name(event.claim)}" if event.claim else "join"
    wish += f" as {said(event.name)}" if event.name else ""
    buttons = [
        Button("Approve", AnswerJoin(event.ref, approve=True), "good"),
        Button("Decline", AnswerJoin(event.ref, approve=False), "bad"),
    ]
    return card(
        f"**{said(event.person)}** asks to {wish}.",
        labelled("Discord account", said(event.account)),
        small("They will get that character's secrets and old mail." if event.claim else ""),
        small(
            "They will get a character of the mission, with its secrets." if event.prepared else ""
        ),
        buttons if event.waiting else small(f"{event.answer.title() or 'No longer waiting'}."),
        colour=AMBER,
    )


@render.register
def _join_declined(_: JoinDeclined) -> Card:
    return card("The GM has declined your request to join.")


@render.register
def _npc_left(event: NpcLeft) -> Card:
    return card(f"{name(event.who)} leaves the scene.", colour=colour(event.who))


@render.register
def _npcs_left(event: NpcsLeft) -> Card:
    return card(f"No longer in the scene: {crowd(event.who)}.")


@render.register
def _pregens(offered: PregensOffered) -> Card:
    def claim(label: str, key: str) -> Button:
        return Button(label, Join(prepared=key), origin=IN_PLACE)

    return card(
        "### Who will you be?",
        *(
            dotted(f"**{plain(clip(each.name, 40))}**", *map(plain, each.facts))
            for each in offered.pregens
        ),
        [claim(each.name, each.key) for each in offered.pregens],
        [
            claim("At random", AT_RANDOM)._replace(style="primary"),
            Button("New character", Join(sector=offered.sector, anew=True), origin=IN_PLACE),
        ],
        colour=COMPUTER,
    )


@render.register
def _welcomed(event: GmWelcomed) -> Card:
    return card(
        f"### You are the GM of {plain(event.title)}",
        "Secret stats and results arrive here, and `/inbox` keeps a copy of each. Commands work "
        "here too, out of everyone's sight. Type here to jot something down, or reply to a note to "
        "answer it.",
        [Button("Screen", ShowScreen(), "primary"), Button("What can I do?", Help())],
        colour=COMPUTER,
    )


@render.register
def _handover(event: HandoverOffered) -> Card:
    old, new = said(event.old), said(event.new)
    if event.accepted:
        return card(f"**{new}** is the GM now, taking over from **{old}**.", colour=COMPUTER)
    if event.closed:
        return card(small(f"The offer of the GM's seat to {new} has closed."), notify=False)
    return card(
        f"**{old}** offers the GM's seat, and all its secrets, to **{new}**.",
        small(deadline("The offer ends", event.until) if event.until else ""),
        [Button("Accept", AcceptHandover(), "primary")],
        push=f"The GM's seat is offered to {new}",
        awaits=[event.new.by],
        colour=COMPUTER,
    )
