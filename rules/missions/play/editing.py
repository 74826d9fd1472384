"""Changing a page, and taking the whole mission out again."""

from collections.abc import Mapping

from rules.base.action import Action, Lookup, Role
from rules.base.fingerprints import key_of
from rules.base.replies import Form, Refusal, Reply, TextField
from rules.kernel.mission_text import current_run, read, source_of
from rules.kernel.shelf import StoredPicture
from rules.kernel.turn import Turn
from rules.missions.document.model import PAGE_SOURCE
from rules.missions.play import loading
from rules.missions.play.corrections.recasting import with_casts_renamed
from rules.missions.play.open_mission import OpenMission, change_run, opened
from rules.missions.play.page_card import PageNews
from rules.reading.names import clean_text


class EditPage(Action, frozen=True):
    ref: str
    page: str
    seen: str = ""
    text: str = ""

    def apply(self, turn: Turn) -> Reply:
        mission = opened(turn, self.ref, self.page)
        old = mission.document.source_of(mission.page)
        if not self.text:
            hint = "A line that begins with > is read aloud. ## begins another page."
            field = TextField("text", "This page", PAGE_SOURCE, required=True, value=old, hint=hint)
            return Form("Edit the page", EditPage(self.ref, self.page, key_of(old)), (field,))
        if self.seen != key_of(old):
            raise Refusal("The page changed while that form was open.")
        text = clean_text(self.text, PAGE_SOURCE, "A page", lines=True)
        change_run(turn, page=mission.key)
        recast = with_casts_renamed(turn, mission.document, mission.page, text)
        if recast and recast != mission.document.source_with(mission.page, text):
            news = PageNews(mission.words("The casts have the new name too."))
            return loading.revise(turn, recast, news, by_hand=True)
        return loading.revise(turn, _as_its_own_page(turn, mission, text), by_hand=text != old)


def _as_its_own_page(turn: Turn, mission: OpenMission, text: str) -> str:
    """The whole source. With no heading, the text would join the page before: an order, say."""
    document, page = mission.document, mission.page
    if page.part > 1 or not mission.index:
        return document.source_with(page, text)
    heading = "\n".join(document.source.split("\n")[: page.line])[page.start :].strip()
    for version in (text, f"{heading}\n{text}"):
        source = document.source_with(page, version)
        pages = read(turn, source).pages
        if any(each.start == page.start and each.part == 1 for each in pages):
            return source
    raise Refusal("A page begins with a heading, such as ## The lobby, and has text under it.")


class MissionCopy(Reply, frozen=True):
    """The shell makes a file of it."""

    title: str
    source: str
    pictures: Mapping[str, StoredPicture]


class DownloadMission(Lookup, frozen=True):
    role = Role.GM
    ref: str

    def apply(self, turn: Turn) -> Reply:
        run = current_run(turn, self.ref)
        return MissionCopy(run.title, source_of(turn, run), run.pictures)
