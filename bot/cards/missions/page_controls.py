"""The page card's buttons and menus. The likeliest next step is the blue one."""

from bot.cards.card import IN_PLACE, Button, Buttons, Menu
from bot.cards.missions import generated_parts, page_pencil, pickings
from rules.base import limits
from rules.base.action import Action
from rules.base.fingerprints import key_of
from rules.base.text import clip, counted
from rules.characters.identities import name_key
from rules.characters.sheets import ListNpcs, ShowCharacter
from rules.forms.sending import SendForm
from rules.kernel import groups
from rules.missions.play.complications import OfferComplication
from rules.missions.play.dealing import DealCharacters
from rules.missions.play.editing import DownloadMission, EditPage
from rules.missions.play.issuing import IssueGear
from rules.missions.play.latecomers import SendLateOrders
from rules.missions.play.loading import BringBack
from rules.missions.play.page_card import Bookmark, PageBlock, PageCard, TurnTo, run_length
from rules.missions.play.sending import ReadOrders, SendAllOrders, SendPageForm
from rules.missions.play.settling import ChooseReaders
from rules.missions.play.showing import LookAtHandout, Present, PresentTo, UploadHandout
from rules.missions.play.staging import (
    ApplyChanges,
    BeginScene,
    BeginSceneAt,
    ClearNpcs,
    RevealHere,
)
from rules.seats.stage import npcs_key

STAGING, FOOT = "staging", "foot"
_MOST_ABOUT_NPCS = 10
_MOST_CONTESTED = 4
_KINDS = {"reading": "Read aloud", "handout": "Handout"}


def _button(label: str, action: Action) -> Button:
    return Button(label, action, origin=IN_PLACE)


def _kind(block: PageBlock) -> str:
    return (
        "For one player"
        if block.kind == "reading" and block.whisper
        else _KINDS.get(block.kind, block.kind)
    )


def number_of(page: PageCard, block: PageBlock) -> str:
    """Blocks are numbered only where a page has several of their kind."""
    alike = list(dict.fromkeys(each.key for each in page.blocks if _kind(each) == _kind(block)))
    return f" {alike.index(block.key) + 1}" if len(alike) > 1 else ""


def block_names(page: PageCard) -> dict[str, str]:
    return {b.key: _kind(b) + number_of(page, b) for b in page.blocks if b.kind in _KINDS}


def _begin(page: PageCard) -> Button | None:
    scene = page.scene
    if scene is None or scene.begun:
        return None
    where = page.ref, page.here.key
    return _button(
        "Begin scene", BeginSceneAt(*where) if scene.asks else BeginScene(*where, scene.seen)
    )


def _staging_step(page: PageCard) -> Button | None:
    scene = page.scene
    if scene and scene.changes:
        apply = ApplyChanges(page.ref, page.here.key, key_of(scene.changes))
        return _button("Apply changes", apply)
    return _begin(page) if scene and scene.prepared and not scene.opening else None


def _other_beginning(page: PageCard) -> list[Button]:
    scene, where = page.scene, (page.ref, page.here.key)
    if scene and scene.begun and not scene.asks:
        again = BeginScene(*where, scene.seen, scene.scenes_so_far)
        return [_button("Begin this scene again", again)]
    if scene and scene.begun:
        return [_button("Begin this scene again…", BeginSceneAt(*where))]
    if scene and scene.asks:
        return []
    return [_button("Begin scene, choosing the place…", BeginSceneAt(*where))]


def _step(page: PageCard, block: PageBlock) -> Button | None:
    scene = page.scene
    if scene and scene.prepared and not scene.begun and block.key == scene.opening:
        return _begin(page)
    if block.done:
        return None
    where, number = (page.ref, page.here.key, block.key), number_of(page, block)
    post = Present(*where, anyway=block.sent_privately or block.whisper)
    if block.kind == "reading" and block.whisper:
        return (
            None if block.sent_privately else _button(f"Choose a player{number}", PresentTo(*where))
        )
    if block.kind == "reading":
        return _button(f"Read out{number}", post)
    if block.picture:
        return _button(f"Show{number}", post)
    return _button(f"Upload picture{number}", UploadHandout(*where))


def steps(page: PageCard) -> dict[str, Button]:
    """What this page has yet to give the table, by the block or the place that it stands under."""
    scene = page.scene
    waits = scene and scene.prepared and not scene.begun
    send_form = SendPageForm(page.ref, page.here.key, page.form)
    found = {
        STAGING: _staging_step(page),
        **{block.key: _step(page, block) for block in page.blocks if block.kind in _KINDS},
        FOOT: _button("Send form", send_form) if page.form and not page.form_sent else None,
    }
    buttons = {key: button for key, button in found.items() if button}
    # What went to some players in private is probably not meant for the rest.
    private = {
        b.key for b in page.blocks if b.sent_privately or (b.whisper and b.kind == "handout")
    }
    likely = [key for key in buttons if key not in private]
    if waits and scene:
        likely = [scene.opening or STAGING]
    return buttons | {key: buttons[key]._replace(style="primary") for key in likely[:1]}


def look_first(page: PageCard, block: PageBlock) -> Button:
    action = LookAtHandout(page.ref, page.here.key, block.key)
    return Button(f"Look first{number_of(page, block)}", action)


def _chore_due(page: PageCard) -> str:
    """What would be left undone by a GM who only presses the blue button."""
    scene = page.scene
    if any(step.style == "primary" for step in steps(page).values()):
        return ""
    if (
        page.orders
        and page.has_team
        and scene
        and scene.begun
        and not scene.left
        and scene.scenes_so_far == 1
    ):
        return "orders"
    just_issued = any(news.with_sheets for news in page.news)
    return "gear" if page.gear == "here" and page.has_team and not just_issued else ""


def _chores(page: PageCard) -> Buttons:
    ref, here = page.ref, page.here.key
    deals = page.can_deal and not page.under_way
    clear = ClearNpcs(ref, here, npcs_key(page.leftovers))
    reveal = RevealHere(ref, here, npcs_key(page.hidden))
    label = page.hidden[0].name if len(page.hidden) == 1 else f"all {len(page.hidden)}"
    due = _chore_due(page)

    def chore(name: str, label: str, action: Action) -> Button:
        return Button(label, action, "primary" if due == name else "plain", IN_PLACE)

    return [
        _button(f"Reveal {label}", reveal) if page.hidden else None,
        _button(f"Clear {counted(len(page.leftovers), 'NPC')}", clear) if page.leftovers else None,
        _button("Deal characters", DealCharacters(ref)) if deals else None,
        chore("orders", "Send all orders", SendAllOrders(ref, page.orders))
        if page.orders
        else None,
        chore("gear", "Issue gear", IssueGear(ref, here)) if page.gear == "here" else None,
        _begin(page) if page.scene and not page.scene.prepared else None,
    ]


def _npcs(page: PageCard, room: int) -> list[Button]:
    """A group has one choice of each kind. Its members come into sight by number."""
    singly = groups.gathered(page.hidden) if page.hidden[1:] else []
    choices = [
        *(
            _button(f"Reveal only {first}", RevealHere(page.ref, page.here.key, who=first.id))
            for first, *_ in singly
        ),
        *(
            Button(f"Stats: {groups.title(group)}", ShowCharacter(group[0].id))
            for group in groups.gathered(page.on_stage)
        ),
    ]
    if len(choices) <= room:
        return choices
    return [*choices[: room - 1], Button("All NPCs…", ListNpcs())] if room > 0 else []


def _more(page: PageCard) -> Menu:
    names, ref, here = block_names(page), page.ref, page.here.key
    choices = [
        _button(f"{name}: send to chosen players…", PresentTo(ref, here, block.key))
        for block in page.blocks
        if (name := names.get(block.key)) and (block.picture or block.kind == "reading")
    ]
    placeholder = "Use a paragraph, " + ("send to chosen players…" if choices else "or more…")
    for block in page.blocks:
        if block.picture:
            upload = UploadHandout(ref, here, block.key)
            choices.append(_button(f"{names[block.key]}: replace the picture…", upload))
    if page.orders or page.held_orders:
        choices.append(Button("Read each player's orders", ReadOrders(ref)))
    choices += [
        _button(
            f"Send the orders for “{clip(held.contested.text, 30)}” to {held.who}",
            SendLateOrders(ref, held.who.id, name_key(held.contested.text)),
        )
        for held in page.held_orders
        if held.contested
    ][:_MOST_CONTESTED]
    if page.has_passages:
        choices.append(_button("Change who reads what…", ChooseReaders(ref, here)))
    choices += _other_beginning(page)
    if page.can_deal and page.under_way:
        choices.append(_button("Deal characters", DealCharacters(ref)))
    if page.has_forms:
        choices.append(_button("Send a form to chosen players…", SendForm()))
    if page.gear == "elsewhere":
        choices.append(_button("Issue gear…", IssueGear(ref, here)))
    choices += generated_parts.redraws_here(page)
    if page.replaced:
        choices.append(_button(f"Bring back “{page.replaced.text}”", BringBack(page.replaced_key)))
    npcs = _npcs(page, min(_MOST_ABOUT_NPCS, limits.OPTIONS - len(choices) - 1))
    choices = [*npcs, *choices]
    choices += pickings.choices(page, limits.OPTIONS - len(choices))
    if npcs:
        return Menu(
            "Use a paragraph, see stats, or more…" if page.pickings else "Stats, or more…", choices
        )
    return Menu(placeholder if page.pickings else "More…", choices)


def _contents(page: PageCard) -> list[Menu]:
    def turn_to(label: str, mark: Bookmark) -> Button:
        return _button(f"{label} {mark.title.text}", TurnTo(page.ref, mark.key))

    def run_from(mark: Bookmark) -> Button:
        last = min(mark.number + run_length(page.pages) - 1, page.pages)
        label = f"Pages {mark.number} to {last}:" if last > mark.number else f"{last}."
        return turn_to(label, mark)

    nearby = [turn_to(f"{mark.number}.{' ❓' * mark.in_doubt}", mark) for mark in page.nearby]
    at = page.nearby.index(page.here)
    nearby[at] = nearby[at]._replace(label=f"{nearby[at].label} (here)")
    earlier = [run_from(mark) for mark in page.runs if mark.number < page.nearby[0].number]
    later = [run_from(mark) for mark in page.runs if mark.number > page.nearby[-1].number]
    if len(earlier + nearby + later) > limits.OPTIONS:
        return [Menu("Contents…", nearby), Menu("Other pages…", earlier + later)]
    return [Menu("Contents…", earlier + nearby + later)] if page.pages > 1 else []


def controls(
    page: PageCard, left_over: Buttons, *, bare: bool, cramped: bool = False
) -> list[Buttons | Menu | None]:
    """`left_over` has the steps that are not under their blocks."""
    is_scene = page.scene and (page.scene.prepared or page.scene.begun)
    tools = [
        _button("Edit", EditPage(page.ref, page.here.key)),
        Button("Download", DownloadMission(page.ref)),
    ]
    onward = _button("Next", TurnTo(page.ref, page.next))
    if not _chore_due(page) and all(step.style != "primary" for step in steps(page).values()):
        onward = onward._replace(style="primary")
    turns = [
        onward if page.next else None,
        _button("Back", TurnTo(page.ref, page.back)) if page.back else None,
        Button("Complication", OfferComplication(page.ref)) if is_scene else None,
    ]
    chores = [*left_over, *_chores(page)]
    menus = [*_contents(page), _more(page)]
    if cramped:
        return [[*chores, *turns], page_pencil.in_one_menu(page, tools), *menus]
    tools = [*page_pencil.jot_buttons(page), *tools]
    if bare:
        return [[*chores, *tools, *turns], *menus]
    # Discord holds a card's foot still, so there Next stays under the thumb from page to page.
    return [chores, tools, *menus, generated_parts.redraw_menu(page), turns]
