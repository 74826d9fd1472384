"""The missions that come with the bot."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from rules.base.action import Action
from rules.base.fingerprints import key_of
from rules.base.replies import Offer, Option, Receipt, Reply, options
from rules.kernel.shelf import Upload, upload_of
from rules.kernel.turn import Turn
from rules.missions.document.model import Picture
from rules.missions.play import loading
from rules.missions.play.open_mission import read
from rules.reading.names import choose, quoted
from rules.views.suggestions import Suggest

_FOLDER = files("rules.missions") / "shipped"


@cache
def shipped() -> dict[str, str]:
    """Each one's source, by the title on its first line."""
    found = sorted((file for file in _FOLDER.iterdir() if file.name.endswith(".md")), key=str)
    sources = (file.read_text(encoding="utf-8") for file in found)
    return {source.partition("\n")[0].removeprefix("# "): source for source in sources}


@cache
def _picture(name: str) -> Upload:
    return upload_of(Picture((_FOLDER / name).read_bytes(), "png"))


class SuggestMissions(Suggest, frozen=True):
    def offer(self, turn: Turn) -> Iterable[Option]:
        return options(*shipped())


class LoadShipped(Action, frozen=True):
    name: str
    over: str = ""

    def apply(self, turn: Turn) -> Reply:
        by_key = {key_of(title): title for title in shipped()}
        typed = self.name.removesuffix(".md").replace("-", " ")
        title = by_key.get(self.name) or choose(typed, shipped(), "mission")
        current = turn.shelf.current
        if current and self.over != loading.shelf_key(turn):
            losses = loading.losses(turn) or f"This replaces {quoted(current.title)}."
            confirm = LoadShipped(key_of(title), loading.shelf_key(turn))
            return Receipt(losses, (Offer(f"Confirm: load {title}", confirm, in_place=True),))
        source = shipped()[title]
        uploads = {handout.name: _picture(handout.name) for handout in read(turn, source).handouts}
        return loading.install(turn, source, "shipped", uploads)
