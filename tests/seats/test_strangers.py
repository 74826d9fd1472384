"""Someone who was never admitted costs a game nothing, and a hostile export costs the host none."""

import threading

import pytest

from bot.cards.debriefing import report
from rules.admin.settings import Configure
from rules.base import limits
from rules.kernel.turn import Caller
from rules.seats.joining import AnswerJoin, Join, JoinRequest
from tests.admin.test_files import DAY, edited, elsewhere, export, on_disk
from tests.direct import GWEN, Direct


@pytest.fixture
async def vetted(quick):
    await quick.configure(joining="approved")
    await quick.ann.do("roll", skill="Violence")
    return quick


async def test_joining_and_deleting_over_and_over_takes_no_seat_and_no_undo(vetted):
    before, mail, troll = await vetted.game(), len(vetted.gm.dms), vetted.room.person("Trolleybus")
    for _ in range(2):
        assert "has been asked" in (await troll.do("join", name="Gribble")).text
        await troll.press("Confirm", await troll.do("mydata delete"))
    await vetted.refused(troll.do("join"), "twice today")
    after = await vetted.game()
    assert (after.seats, after.history, after.play) == (before.seats, before.history, before.play)
    assert len(vetted.gm.dms) == mail + 2
    assert not vetted.gm.can_press("Approve")
    for trace in (b"Trolleybus", b"Gribble", troll.member.id.to_bytes(8, "big")):
        assert trace not in on_disk(vetted)
    await vetted.wait(DAY)
    await troll.do("join", name="Tom")
    await vetted.gm.press("Approve")
    assert "Tom" in vetted.last


async def test_someone_declined_twice_waits_a_day(vetted):
    dee = vetted.room.person("Dee")
    for _ in range(2):
        await dee.do("join")
        await vetted.gm.press("Decline")
    await vetted.refused(dee.do("join"), "twice today")
    await vetted.configure(joining="open")
    await dee.do("join")
    assert "Dee" in vetted.last


def request(direct, number):
    name = f"Stranger{number}x"
    entries = direct.act(Caller(100 + number, name), Join(name)).entries
    return next(e.event.ref for e in entries if isinstance(e.event, JoinRequest))


def test_any_number_of_declined_strangers_leaves_room_and_the_oldest_are_forgotten():
    direct = Direct()
    direct.act(GWEN, Configure("joining", "approved"))
    for number in range(limits.SEATS + 10):
        direct.act(GWEN, AnswerJoin(request(direct, number), approve=False))
    assert len(direct.game.seats) == 4 + limits.STRANGERS
    assert "Stranger0x" not in str(direct.journal())
    assert f"Stranger{limits.SEATS}x" in str(direct.journal())
    direct.act(GWEN, AnswerJoin(request(direct, 500), approve=True))
    assert not direct.game.seat_of(600).is_stranger


def test_waiting_requests_are_bounded_and_none_is_dropped():
    direct = Direct()
    direct.act(GWEN, Configure("joining", "approved"))
    refs = [request(direct, number) for number in range(limits.JOIN_REQUESTS)]
    assert "requests to answer" in direct.refusal_of(Caller(999, "Late"), Join())
    direct.act(GWEN, AnswerJoin(refs[0], approve=True))
    assert direct.refusal_of(Caller(999, "Late"), Join()) is None


def event(document, kind):
    return next(row[4] for row in document["journal"] if row[4]["event"] == kind)


def note_of(length):
    return lambda document: event(document, "NoteToGm")["text"].update(text="x" * length)


def many(field, times):
    def change(document):
        event(document, "Declassified")[field] *= times

    return change


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (note_of(5000), "a text in its history is too long"),
        (note_of(9_000_000), "larger than play can make it"),
        (many("records", 34), "a debriefing in its history is too large"),
        (many("timeline", 5001), "a debriefing in its history is too large"),
        (lambda document: document.update(journal=[[]] * 600_000), "larger than play can make it"),
        (lambda document: document["game"].update(title="x" * 5_000_000), "larger than play"),
        (lambda document: document["journal"][0].__setitem__(3, "c" * 201), "damaged"),
    ],
)
async def test_an_export_with_more_than_play_can_make_is_refused(table, change, cause):
    await table.start()
    await table.gm.do("scene", location="Sewers")
    await table.ann.fill(await table.ann.do("note"), text="Hello")
    await declassify(table)
    packed, _ = await export(table)
    new = elsewhere(table)
    await new.refused(new.gm.do("game import", file=("g.json.gz", edited(change)(packed))), cause)


async def declassify(table):
    warning = await table.gm.press("Declassify", await table.gm.do("debrief"))
    await table.gm.press("Confirm", warning)


async def test_a_report_is_built_once_off_the_event_loop(quick, monkeypatch):
    builders, build = [], report.html_report

    def watched(declassified):
        builders.append(threading.current_thread())
        return build(declassified)

    monkeypatch.setattr(report, "html_report", watched)
    await quick.ann.do("power", intent="zebra crossing")
    await declassify(quick)
    (attached,) = quick.room.public[-1].message.attachments
    assert b"zebra" in await attached.read()
    assert "Declassified" in (await quick.bob.do("log")).text
    packed, _ = await export(quick)
    assert "Imported" in (await elsewhere(quick).gm.do("game import", file=("g", packed))).text
    assert len(builders) == 1
    assert threading.main_thread() not in builders
