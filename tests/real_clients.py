"""What phones and real Discord do, and SimCord does not. Every conversation is held to it."""

import json
import re
from collections import Counter

import discord

from bot.simulated.room import Person
from rules.base.replies import Refusal
from rules.kernel.turn import Caller
from tests import limits

SILENT = discord.MessageFlags.suppress_notifications.flag
FORM_OPENED, REDRAWN, FORM_SUBMITTED = 9, 7, 5
_NEW_MESSAGE = re.compile(r"/channels/[0-9]+/messages")
_RELATIVE_TIME = re.compile(r"<t:([0-9]+):R>")


class PhoneUser(Person):
    """Sends a suggestion's label where a test gives its value, as after a paste or an edit."""

    async def do_in(self, channel, command, /, **options):
        labels = {
            name: await self._label(channel, command, name, options)
            for name, value in options.items()
            if isinstance(value, str)
        }
        return await super().do_in(channel, command, **options | labels)

    async def _label(self, channel, command, name, options):
        """Straight from the rules: a SimCord interaction for each would double the suite's time."""
        bot, value = self.room.bot, options[name]
        declared = next(c for c in bot.tree.walk_commands() if c.qualified_name == command)
        kind = getattr(declared._params[name]._annotation, "kind", None)
        game = kind and await bot.games.in_channel(channel.id)
        if not game:
            return value
        context = {key: str(options[key]) for key in ("actor", "who") if key in options}
        try:
            asked = await bot.pipeline.act(game, Caller(self.member.id, self.name), kind(**context))
        except Refusal:
            return value
        return next((o.label[:100] for o in asked.reply.options if o.value == value), value)

    async def choose(self, menu, label, on=None):
        """A menu sends nothing for the same choice twice, so it must be redrawn after each."""
        shown, _ = self._find("placeholder", menu, on)
        since = len(self.room.env.http_requests)
        response = await super().choose(menu, label, on)
        if response.result.modal and shown.message.ephemeral:
            response.menu = shown  # A form must be the first reply, so its answer redraws it.
        else:
            assert self._redrawn(shown, since), f"the menu {menu!r} was left on its choice"
        return response

    async def fill(self, opened, /, **answers):
        since = len(self.room.env.http_requests)
        response = await super().fill(opened, **answers)
        if menu := getattr(opened, "menu", None):
            assert self._redrawn(menu, since), "the menu that opened this form was never redrawn"
        return response

    def _redrawn(self, shown, since):
        return any(
            request.path.endswith(f"/messages/{shown.message.id}")
            or (request.path.endswith("/callback") and request.json["type"] == REDRAWN)
            for request in self.room.env.http_requests[since:]
        )


def faults(env):
    """Everything in a finished conversation that would have gone wrong on a real client."""
    found, form_ids = [], Counter()
    for request in env.http_requests:
        body = request.json if isinstance(request.json, dict) else {}
        if request.path.endswith("/callback"):
            interaction = env.backend.interactions[int(request.path.split("/")[2])]
            if body["type"] == FORM_OPENED:
                form_ids[body["data"]["custom_id"]] += 1
                found += ["a form answered a form"] * (interaction.type == FORM_SUBMITTED)
                found += limits.form_faults(body["data"])
            else:
                found += limits.choices_faults((body.get("data") or {}).get("choices", []))
                found += _text_faults(body.get("data") or {}, env)
        elif "/messages" in request.path:
            found += _text_faults(body, env)
            if request.method == "POST" and _NEW_MESSAGE.fullmatch(request.path):
                blank = not (body.get("content") or body.get("flags", 0) & SILENT)
                found += [f"a sound with no push text: {json.dumps(body)[:200]}"] * blank
    return found + [f"the form id {id_} came twice" for id_, n in form_ids.items() if n > 1]


def _text_faults(body, env):
    texts = [p["content"] for p in limits.walk(body.get("components") or []) if "content" in p]
    text = "\n".join([body.get("content") or "", *texts]).strip()
    pings = body.get("allowed_mentions") or {"parse": ["everything"]}
    found = [f"anyone might be pinged by {text[:80]!r}"] * bool(text and pings.get("parse"))
    found += limits.message_faults(body["components"]) if body.get("components") else []
    # A moment that is still to come when the conversation ends was to come when it was shown.
    now = max(env.now(), discord.utils.utcnow()).timestamp()
    if any(int(at) > now + 1 for at in _RELATIVE_TIME.findall(text)):
        found.append(f"a countdown that a phone would freeze: {text[:80]!r}")
    return found
