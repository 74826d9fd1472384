"""The GM hears of each refusal once: not for each copy or visit, but again after a retry."""

from rules.admin.privacy import Forget
from rules.admin.undelivered import KeepReceipt, ReportTableTrouble, TableUnreachable
from rules.kernel.events import GM, TABLE
from tests.direct import ANN, Direct


def reports_after(direct, *failures):
    for audience, ref, card in failures:
        direct.act(None, ReportTableTrouble("size", "code 40005", audience, ref, card))
    shown = {e.card: e.event for e in direct.journal() if isinstance(e.event, TableUnreachable)}
    assert {(each.cause, each.detail) for each in shown.values()} == {("size", "code 40005")}
    assert all(each.ref == card for card, each in shown.items() if each.lacking)
    return list(shown.values())


def test_the_copies_of_a_handout_share_a_report_and_a_retry_gets_another():
    direct = Direct()
    ann, bob = [seat for seat in direct.game.seats.values() if seat.id != direct.game.gm][:2]
    copies = [(ann.id, "map", "#1"), (bob.id, "map", "#2")]
    first, second = reports_after(direct, *copies, copies[1])
    assert (first.player.text, [each.text for each in first.others]) == (ann.name, [bob.name])
    assert first.lacking == ((ann.id, "#1"), (bob.id, "#2"))
    assert (second.player.text, second.others, second.lacking) == (bob.name, (), first.lacking[1:])


def test_a_page_is_reported_once_and_any_other_trouble_each_time():
    direct = Direct()
    (page,) = reports_after(direct, *[(GM, "map", "page")] * 2)
    assert (page.private, page.player, page.lacking) == (True, None, ())
    assert [type(each.event) for each in direct.journal()].count(TableUnreachable) == 1
    _, *others = reports_after(direct, *[(TABLE, "", "")] * 2)
    assert [(each.private, each.lacking) for each in others] == [(False, ())] * 2


def test_a_late_receipt_is_for_its_player_alone_and_goes_with_their_data_like_their_name():
    direct = Direct()
    seat = direct.game.seat_of(ANN.user).id
    (entry,) = direct.act(None, KeepReceipt(ANN.user, "You hid it.")).entries
    assert (entry.audience, entry.event.text.text) == (seat, "You hid it.")
    reports_after(direct, (seat, "map", "#1"))
    direct.act(ANN, Forget())
    receipt, report = (each.event for each in direct.journal()[entry.seq :][:2])
    assert ("hid" in receipt.text.text, "Ann" in report.player.text) == (False, False)
