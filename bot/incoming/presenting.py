"""Turning the rules' reply into what the person is shown: its cards, and which game it is from."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import discord

from bot.cards.card import PUBLIC, Card, render_all
from bot.cards.command_links import with_links
from bot.cards.replies import footer, naming_game, refused
from bot.errands import Download
from bot.incoming.visit import Visit
from bot.outgoing import footers
from bot.store.connection import StoreUnavailable
from bot.store.mailboxes import Mailboxes
from rules.base.replies import Form, Receipt, Reply
from rules.kernel.game import Game
from rules.views.help import HelpPage
from rules.views.mail import Pages

Content = Sequence[Card] | Form


async def present(
    visit: Visit, reply: Reply | None, mailboxes: Mailboxes, command_ids: Mapping[str, int]
) -> Content:
    if reply is None and visit.interaction.message:
        return []
    # A form that a command opened has no card to show the effect.
    reply, game = reply or Receipt("Done.", fleeting=True), visit.game
    user = visit.interaction.user.id
    unclear = bool(game and visit.in_dm and await visit.games.has_others(user, game.id))
    if isinstance(reply, Form):
        return naming_game(reply, game.title, _gm_name(game)) if game and unclear else reply
    shown = render_all(reply)
    if isinstance(reply, HelpPage):
        shown = [with_links(card, command_ids) for card in shown]
    is_command = visit.interaction.type is discord.InteractionType.application_command
    if game and (is_command or (unclear and isinstance(reply, Receipt))):
        is_elsewhere = unclear if visit.in_dm else game.channel != visit.interaction.channel_id
        # These are what someone comes back to an ended game for.
        is_a_record = isinstance(reply, Pages | Download)
        shown += footer(
            _title_and_gm(game) if unclear else "",
            game.channel if is_elsewhere else None,
            can_switch=is_command
            and (unclear or (is_a_record and len(await visit.games.of_user(user)) > 1)),
            dms_closed=isinstance(reply, Receipt) and (await mailboxes.get(user)).closed,
        )
    return shown


async def present_refusal(visit: Visit, receipt: Receipt) -> list[Card]:
    """In a DM, a command may have been refused only because it went to the wrong game."""
    user, shown = visit.interaction.user.id, [refused(receipt)]
    if visit.in_dm and visit.interaction.type is discord.InteractionType.application_command:
        with suppress(StoreUnavailable):
            game = await visit.games.peek(visit.game_id) if visit.game_id else None
            if game and await visit.games.has_others(user, game.id):
                shown += footer(_title_and_gm(game), None, can_switch=True, dms_closed=False)
    return shown


async def with_footer(visit: Visit, content: Content, reply: Reply | None = None) -> Content:
    """A reply is the newest thing in the GM's DM too, and `/dice` in the game's channel."""
    is_public = visit.origin == PUBLIC and not visit.in_dm
    if not (content and (visit.in_dm or is_public)) or isinstance(content, Form):
        return content
    with suppress(StoreUnavailable):
        if not footers.is_page(reply) and (game := await visit.games.peek(visit.game_id)):
            if is_public:
                return [*content, *footers.for_table(game, content)]
            return [*content, *footers.for_dm(game, visit.interaction.user.id, content)]
    return content


def _gm_name(game: Game) -> str:
    return game.seats[game.gm].name


def _title_and_gm(game: Game) -> str:
    return f"{game.title}, GM {_gm_name(game)}"
