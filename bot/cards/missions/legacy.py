"""The first release's drafts."""

from bot.cards.card import (
    COMPUTER,
    GREY,
    IN_PLACE,
    Button,
    Buttons,
    Card,
    Menu,
    card,
    fullest,
    render,
    sections,
)
from bot.cards.text import dotted, labelled, long_quote, name, plain, quote, said, small
from rules.base.fingerprints import key_of
from rules.missions.legacy.buttons import (
    EditMission,
    IssueGadget,
    MissionPosted,
    PostPart,
    Redraw,
    SendOrders,
)
from rules.missions.legacy.drafts import PARTS, Mission
from rules.missions.play.generating import DraftMission
from rules.notes.secret_orders import with_rival


def _draft(mission: Mission, most: int) -> Card:
    texts = {part: said(mission.parts[part], max(most, 200)) for part in PARTS}
    texts["gadget"] = f"{plain(mission.gadget_name)}\n{labelled('The truth', texts['gadget'])}"
    orders = sections(
        (
            dotted(name(o.who), plain(o.patron), "sent" if o.sent else ""),
            quote(with_rival(o.text, o.rival), most),
        )
        for o in mission.orders
    )
    return card(
        "### Mission draft",
        small("This mission is over." if mission.over else ""),
        "\n\n".join(labelled(part.title(), text) for part, text in texts.items()),
        "### Secret orders" if orders or not mission.over else None,
        *orders,
        *([] if mission.over else _controls(mission, shortened=most < 700)),
        colour=GREY if mission.over else COMPUTER,
        notify=False,
        alone=True,
    )


def _controls(mission: Mission, *, shortened: bool) -> list[str | Buttons | Menu]:
    ref = mission.ref
    parts = {part: part.title() for part in PARTS}
    parts |= {order.who.id: f"Orders for {order.who}" for order in mission.orders}
    seen = {part: key_of(text.text) for part, text in mission.parts.items()}
    buttons = [
        Button("Send all orders", SendOrders(ref), "primary", IN_PLACE)
        if any(not order.sent for order in mission.orders)
        else None,
        Button("Post alert", PostPart(ref, "alert", seen["alert"]), origin=IN_PLACE)
        if "alert" not in mission.posted
        else None,
        Button("Post briefing", PostPart(ref, "briefing", seen["briefing"]), origin=IN_PLACE)
        if "briefing" not in mission.posted
        else None,
        Button("Issue gadget…", IssueGadget(ref)),
        Button("New mission", DraftMission(new=True), origin=IN_PLACE),
    ]
    redraws = {**parts, "orders": "All orders, for the team as it is now"}
    return [
        "" if mission.orders else "None yet. `/mission` adds them once players have joined.",
        small("Shortened to fit. Edit shows a part whole." if shortened else ""),
        buttons,
        Menu(
            "Edit a part…",
            [Button(n, EditMission(ref, p), origin=IN_PLACE) for p, n in parts.items()],
        ),
        Menu(
            "Redraw a part…",
            [Button(n, Redraw(ref, p), origin=IN_PLACE) for p, n in redraws.items()],
        ),
    ]


@render.register
def _mission(mission: Mission) -> Card:
    return fullest(_draft(mission, most) for most in (900, 200, 100, 30))


@render.register
def _posted(event: MissionPosted) -> Card:
    title = f"Mission {event.part}"
    return card(f"### {title}", long_quote(event.text), colour=COMPUTER, push=title)
