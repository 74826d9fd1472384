"""Whatever Discord refuses, the words arrive another way, with the cause."""

import pytest

from bot.cards.attachments import stand_ins
from bot.cards.card import MESSAGE_CHARACTERS, Image, card, fits
from bot.cards.messages import as_messages, as_plain_text
from bot.outgoing import delivery
from rules.kernel.shelf import StoredPicture
from tests import lift
from tests.secrecy.shell_buttons import refused_picture
from tests.table import downloads

pytestmark = pytest.mark.logs_errors
CALLBACK, ORIGINAL = "/interactions/*/callback", "/webhooks/*/messages/@original"
CAUSES = {400001: "limited uploads", 20009: "explicit", 40005: "larger", 50035: "rejected"}


def plain_texts(response):
    sent = (response.result.response, *response.result.followups)
    assert all(each.ephemeral for each in sent)
    return [each.content for each in sent if each.content]


async def test_a_refused_reply_comes_as_plain_text_with_the_cause(quick):
    for code, cause in CAUSES.items():
        quick.env.inject_error("POST", CALLBACK, status=400, code=code)
        (text,) = plain_texts(await quick.ann.do("sheet"))
        assert all(words in text for words in (f"code {code}", cause, "27 Perversity"))

    quick.env.inject_error("POST", CALLBACK, status=400, code=50035)
    (text,) = plain_texts(await quick.ann.do("note"))
    assert "form could not be opened" in text

    quick.env.inject_error("POST", CALLBACK, status=400, code=50035)
    assert "🎲" in plain_texts(await quick.ann.do("dice", expression="d6"))[0]


async def test_a_long_refused_reply_is_not_cut_short(quick):
    for word in ("first", "second"):
        await quick.gm.do("say", to="Ann", text=f"{word} " * 200 + f"last of the {word}")
    quick.env.inject_error("POST", CALLBACK, status=400, code=50035)
    texts = plain_texts(await quick.ann.do("inbox"))
    assert len(texts) > 1
    assert all(f"last of the {word}" in "".join(texts) for word in ("first", "second"))


async def test_a_refused_download_says_why_or_comes_as_a_new_message(quick):
    for code in (400001, 20009, 40005):
        quick.env.inject_error("PATCH", ORIGINAL, status=400, code=code)
        response = await quick.gm.do("game export")
        assert "The file could not be sent" in str(response.result.response.components)
        (text,) = plain_texts(response)
        assert CAUSES[code] in text

    quick.env.inject_error("PATCH", ORIGINAL, status=400, code=50035, times=None)
    response = await quick.gm.do("game export")
    assert response.shown.message.ephemeral
    assert any(file.filename.endswith(".json.gz") for file in response.shown.message.attachments)


async def test_a_refused_update_in_place_comes_as_a_new_message(quick):
    page = await lift.load(quick.gm)
    quick.env.inject_error("POST", CALLBACK, status=400, code=50035)
    turned = await quick.gm.press("Next", page)
    assert turned.shown.message.id != page.shown.message.id
    assert await lift.picture_on(turned.shown) == lift.png("shaft")


async def test_a_menu_is_redrawn_with_its_picture_by_name(quick):
    page = await quick.gm.press("Next", await lift.load(quick.gm))
    since = len(quick.env.http_requests)
    await quick.gm.choose("Use a paragraph", "", page)
    redrawn = [r.json for r in quick.env.http_requests[since:] if r.path.endswith("@original")]
    assert "attachment://picture-" in str(redrawn)
    assert "https://" not in str(redrawn)


async def test_a_card_whose_edit_is_refused_is_posted_afresh_and_sounds_once(quick):
    dm = quick.ann.member.user.dm_channel.id
    before, since = len(quick.ann.dms), len(quick.env.http_requests)
    quick.env.inject_error(
        "PATCH", f"/channels/{dm}/messages/*", status=400, code=50035, times=None
    )
    await quick.gm.do("say", to="Ann", text="Look.", picture=("map.png", lift.png("map")))
    card, picture = quick.ann.dms[before:]
    assert "Look." in card.text
    assert await lift.picture_on(picture) == lift.png("map")
    sent = [r.json or {} for r in quick.env.http_requests[since:] if f"/{dm}/" in r.path]
    assert [body["content"] for body in sent if body.get("content")] == ["From the GM, in private"]


async def test_a_page_whose_picture_cannot_be_kept_gets_it_again(quick):
    await quick.gm.press("Next", await lift.load(quick.gm))
    page = next(shown for shown in quick.gm.dms if shown.message.attachments)
    quick.env.inject_error(
        "PATCH", f"/channels/*/messages/{page.message.id}", status=400, code=50035
    )
    await quick.gm.press("Read out", page)
    (page,) = (shown for shown in quick.gm.dms if shown.message.id == page.message.id)
    assert "✓" in page.text
    assert await lift.picture_on(page) == lift.png("shaft")


async def test_a_permission_that_is_known_to_be_missing_costs_no_upload(quick):
    channel = quick.room.bot.get_channel(quick.room.channel.id)
    await channel.set_permissions(channel.guild.me, attach_files=False)
    await quick.env.settle()
    await quick.gm.do("say", picture=("map.png", lift.png("map")))
    assert "could not be sent" in quick.last
    assert not quick.room.public[-1].message.attachments
    assert "Attach Files" in quick.gm_last


async def test_a_refused_check_mark_is_said_in_words(quick):
    quick.env.inject_error("PUT", "/channels/*/reactions/*", status=403, code=50003)
    await quick.ann.type("I saw Bob.")
    assert quick.ann.dms[-1].message.content == "✅ Sent."
    assert "I saw Bob." in quick.gm_last


async def test_a_refused_picture_on_a_card_that_cannot_be_edited_is_tried_once(quick):
    channel = quick.room.bot.get_channel(quick.room.channel.id)
    await channel.set_permissions(channel.guild.me, attach_files=False)
    path = f"/channels/{channel.id}/messages"
    quick.env.inject_error("PATCH", f"{path}/*", status=400, code=50035, times=12)
    since = len(quick.env.http_requests)
    await quick.gm.do("say", text="Behold", picture=("map.png", lift.png("map")))
    calls = [r.method for r in quick.env.http_requests[since:] if r.path.startswith(path)]
    assert calls.count("PATCH") == 2, "of its push text, and to say that it could not be sent"
    assert quick.channel_text.count("Behold") == 1
    assert "could not be sent" in quick.last


def test_a_full_reply_loses_no_words_to_the_line_that_stands_in():
    picture = Image(StoredPicture("0" * 64, "png", 1))
    for count in (1, 10):
        for spare in range(0, 400, 10):
            words = "x" * ((MESSAGE_CHARACTERS - spare) // count - 1) + "!"
            messages = as_messages([card(words, picture)] * count)
            assert all(fits(stand_ins(cards, refused=True)) for cards in messages)


async def test_a_picture_that_waits_at_a_handover_goes_to_the_new_gm_alone(quick, monkeypatch):
    monkeypatch.setattr(delivery, "_BACK_OFF", (6,))
    await quick.gm.press("Next", await lift.load(quick.gm))
    await quick.gm.do("say", to="Bob", text="Psst.")
    await quick.bob.type("What?")
    dm = quick.gm.member.user.dm_channel.id
    quick.env.inject_error("PATCH", f"/channels/{dm}/messages/*", status=503)
    await quick.gm.press("Page")
    await quick.gm.do("game handover", to=quick.ann.member)
    await quick.ann.press("Accept")
    await quick.wait(10)
    assert "The picture follows" in quick.gm_last
    await quick.ann.press("Page")
    assert await lift.picture_on(quick.ann.dms[-1]) == lift.png("shaft")


async def test_a_refused_report_can_be_fetched_and_sent_again(quick):
    gm, channel = quick.gm, quick.room.bot.get_channel(quick.room.channel.id)
    await channel.set_permissions(channel.guild.me, attach_files=False)
    await gm.press("Confirm", await gm.press("Declassify", await gm.do("debrief")))
    report, notice = quick.room.public[-1], gm.dms[-1]
    assert "could not be sent" in report.text
    assert list(await downloads(await gm.press("Show it to me", notice))) == ["debriefing.html"]

    await gm.press("Send it again", notice)
    assert gm.dms[-1].message.id > notice.message.id, "a second failure is told too"
    assert "Attach Files" in quick.gm_last

    await channel.set_permissions(channel.guild.me, attach_files=True)
    await gm.press("Send it again", notice)
    (shown,) = (each for each in quick.room.public if each.message.id == report.message.id)
    assert [file.filename for file in shown.message.attachments] == ["debriefing.html"]
    assert "could not be sent" not in shown.text
    assert "sent again already" in (await gm.press("Send it again", notice)).text

    await gm.do("game handover", to=quick.ann.member)
    await quick.ann.press("Accept")
    assert "GM" in (await quick.refused(gm.press("Send it again", notice), "Only")).text


async def test_page_tries_a_refused_picture_again_where_the_page_stands(quick):
    gm = quick.gm
    edits = f"/channels/{gm.member.user.dm_channel.id}/messages/*"
    await gm.press("Next", await lift.load(gm))
    await quick.ann.type("Hello.")
    for _ in range(2):  # The second failure brings no notice, so the page stays last.
        quick.env.inject_error("PATCH", edits, status=403, code=400001)
        await gm.press("Page")
    assert any("Page tries it again" in each.text for each in gm.dms)
    assert "could not be sent" in quick.gm_last
    await gm.press("Page")
    assert await lift.picture_on(gm.dms[-1]) == lift.png("shaft")


async def test_page_is_not_offered_for_a_picture_that_would_be_refused_again(quick):
    gm = quick.gm
    await gm.press("Next", await lift.load(gm))
    await quick.ann.type("Hello.")
    edits = f"/channels/{gm.member.user.dm_channel.id}/messages/*"
    quick.env.inject_error("PATCH", edits, status=400, code=20009)
    await gm.press("Page")
    assert "explicit content. If it is a picture, use another.\n" in quick.gm_last


async def test_a_picture_is_not_promised_to_someone_who_has_deleted_their_data(quick):
    gm, bob = quick.gm, quick.bob
    notice = await refused_picture(quick, bob)
    await bob.press("Confirm", await bob.do("mydata delete"))
    await quick.refused(gm.press("Send it again", notice), "no longer in this game")


def test_a_stand_in_blames_no_one_of_several_pictures():
    one, other = (Image(StoredPicture(digit * 64, "png", 1)) for digit in "12")
    (shown,) = stand_ins([card(one, other)], refused=True)
    assert shown.parts[0] == "-# The pictures could not be sent."


async def test_a_form_whose_bare_acknowledgement_is_refused_is_simply_done(quick):
    await quick.gm.press("Next", await lift.load(quick.gm))
    opened = await quick.gm.press("Jot", next(s for s in quick.gm.dms if s.message.attachments))
    quick.env.inject_error("POST", CALLBACK, status=400, code=50035)
    assert (await quick.gm.fill(opened, text="Ann lies.")).text == "Done."


async def test_a_picture_that_comes_apart_names_its_card_and_leaves_with_its_page(quick):
    page = await lift.load(quick.gm)
    for path in (ORIGINAL, f"/channels/{quick.room.channel.id}/messages/*"):
        quick.env.inject_error("PATCH", path, status=400, code=50035, times=None)
    for label, count in [("Next", 1), ("Next", 1), ("Next", 0)]:
        await quick.gm.press(label, page)
        assert sum(len(shown.message.attachments) for shown in quick.gm.sees) == count
        assert count == sum("Goes with: The Quiet Lift · page" in s.text for s in quick.gm.sees)
    await quick.gm.do("say", text="The traitor.", picture=("map.png", lift.png("map")))
    card, picture = quick.room.public[-2:]
    assert f"/{quick.room.guild.id}/{quick.room.channel.id}/{card.message.id})" in picture.markdown


def test_a_plain_reply_quotes_each_line_and_nothing_after_it():
    shown = [card("**Otis**", ">>> One.\n\nTwo.", "Not said."), card(">>> Three.")]
    assert as_plain_text("Why.", shown) == [
        "Why.\n\n**Otis**\n> One.\n>\n> Two.\n\nNot said.\n\n> Three."
    ]
