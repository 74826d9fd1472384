"""Scenes: where the team is, how closely it is watched, and the ration."""

import re

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.replies import (
    Field,
    Form,
    Option,
    PickField,
    Receipt,
    Refusal,
    Reply,
    TextField,
    options,
)
from rules.base.values import Words
from rules.kernel import cast, groups
from rules.kernel.beats import Beat
from rules.kernel.character import Character
from rules.kernel.events import Mark, TableEvent
from rules.kernel.game import Scene
from rules.kernel.mission_text import document_if_any
from rules.kernel.queries import LatestOfKind
from rules.kernel.remarks import Occasion, Remarked
from rules.kernel.turn import Turn
from rules.reading.names import candidates, choose, exact, fold, listed, only, whole_number, within
from rules.reading.pack.schema import PreparedScene
from rules.scenes import parties, places

PHASES = ("alert", "briefing", "outfitting", "mission", "debriefing")
_LABEL = re.compile(r"(.*?)\s*[(\[]\s*tension\b[\s:=]*([^)\]]*?)\s*[)\]]?\s*", re.IGNORECASE)


class SceneSet(Remarked, frozen=True):
    number: int
    location: Words
    phase: str = ""
    text: str = ""
    ration: int = 0
    reading: Words | None = None
    """A mission's read-aloud text, in Markdown."""

    @property
    def occasion(self) -> Occasion | None:
        return Occasion("scene", self.number)

    @property
    def beat(self) -> Beat:
        text = Words(self.text) if self.text else None
        return Beat("scene", (), self.location, text, self.reading, self.number)


class SceneCorrected(TableEvent, frozen=True):
    location: Words
    phase: str = ""

    @property
    def beat(self) -> Beat:
        return Beat("renamed", title=self.location)


def presets(turn: Turn) -> dict[str, int]:
    prepared = {name: scene.tension for name, scene in turn.pack.scenes.items()}
    return {**turn.pack.locations, **prepared}


def suggested(turn: Turn) -> dict[str, int]:
    """The places in play, as they now are, and then the listed ones."""
    in_play = {scene.location.text: scene.tension for scene in places.in_play(turn)}
    return in_play | {name: t for name, t in presets(turn).items() if not exact(name, in_play)}


def tension_at(turn: Turn, location: str) -> int:
    known = presets(turn)
    return known.get(exact(location, known) or "", turn.pack.house.tension)


def begin(
    turn: Turn,
    location: Words,
    tension: int | None,
    phase: str = "",
    text: str = "",
    reading: Words | None = None,
) -> Scene:
    before = turn.play.scene
    scene = Scene(
        number=before.number + 1 if before else 1,
        location=location,
        tension=turn.pack.house.tension if tension is None else tension,
        phase=phase,
    )
    turn.set_play(scene=scene)
    places.reunite(turn)
    ration = turn.system.begin_scene(turn)
    turn.announce(SceneSet(scene.number, location, phase, text, ration, reading))
    turn.file(Mark("scene", words=location, scene=scene.number))
    turn.did("a new scene")
    return scene


def correct(turn: Turn, old: Scene, new: Scene) -> None:
    """Of the main scene or of any other place in play."""
    is_main = old is turn.play.scene
    places.amend(turn, old, new)
    if is_main and (new.location.text, new.phase) != (old.location.text, old.phase):
        turn.announce(SceneCorrected(new.location, new.phase))
    if is_main and new.location.text != old.location.text:
        turn.file(Mark("renamed", words=new.location, scene=new.number))
    turn.did("a correction to the scene")


_IN_SECRET = Option("🤫 In secret", "~secret")
"""It is among the form's names, as Discord allows no sixth field."""


class SetScene(Action, frozen=True):
    location: str = ""
    tension: int | None = None
    phase: str = ""
    adjust: bool = False
    preset: str = ""
    who: str = ""
    secret: bool | None = None
    """Left out, a place that is secret stays so."""

    def apply(self, turn: Turn) -> Reply:
        if label := _LABEL.fullmatch(self.location):
            # A phone may send a suggestion's label for its value. Its Tension is the GM's secret.
            listed_tension = (
                whole_number(label[2], 0, limits.TENSION, "Tension") if label[2] else None
            )
            # A place in play has its own, which picking it from the list does not set afresh.
            is_news = turn.system.HAS_TENSION and not _repeats(turn, label[1], listed_tension)
            given = listed_tension if self.tension is None and is_news else self.tension
            return replace(self, location=label[1], tension=given).apply(turn)
        if _IN_SECRET.value in (chosen := self.who.split(",")):
            chosen.remove(_IN_SECRET.value)
            return replace(self, who=",".join(chosen), secret=True).apply(turn)
        if self.tension is not None and not turn.system.HAS_TENSION:
            raise Refusal(f"{turn.system.TITLE} has no Tension. Leave that option out.")
        location, preset = self._place(turn)
        tension = presets(turn).get(preset) if self.tension is None else self.tension
        if tension is not None:
            within(tension, 0, limits.TENSION, "Tension")
        phase = self.phase and choose(self.phase, PHASES, "phase")
        prepared = turn.pack.scenes.get(preset) or PreparedScene(tension=0)
        if named := self._party(turn):
            return self._cut(
                turn, named, location, tension, replace(prepared, phase=phase or prepared.phase)
            )
        if self.secret:
            raise Refusal("A secret place is for some of the team. Name them in who.")
        if self.tension is None and (known := self._revisited(turn, location)):
            tension = known.tension
        if self.adjust:
            return self._correct(turn, location, tension, phase)
        reunited = _reunion(turn, location)
        scene = begin(turn, location, tension, phase or prepared.phase, prepared.text)
        guess = " That is the default for an unlisted place; /scene with adjust corrects it."
        return _receipt(turn, scene, guess if tension is None else "", reunited)

    def _revisited(self, turn: Turn, location: Words) -> Scene | None:
        """The place in play that is meant. A team that is together starts any new scene afresh."""
        if self.adjust and parties.place_key(turn.play.scene) == fold(location.text):
            return turn.play.scene
        return places.called(turn, location.text)

    def _party(self, turn: Turn) -> list[Character]:
        """Nobody, if the whole team is meant."""
        if cast.means_team(turn, self.who):
            return []
        named = cast.find_many(turn, self.who, Character)
        team = cast.team(turn, Character)
        return [] if team and all(c in named for c in team) else named

    def _cut(
        self,
        turn: Turn,
        named: list[Character],
        location: Words,
        tension: int | None,
        prepared: PreparedScene,
    ) -> Reply:
        main, was = turn.play.scene, parties.scene_of(turn, named[0].id)
        usual = was.tension if self.adjust and was else _usual_tension(turn, location.text)
        unplaced = turn.play.unplaced
        is_secret_now = fold(location.text) in _secret_places(turn) or (
            self.adjust and any(c.id in unplaced for c in named)
        )
        secret = is_secret_now if self.secret is None else self.secret
        number, phase = main.number if main else 1, "" if secret else prepared.phase
        wanted = Scene(number, location, usual if tension is None else tension, phase)
        seen = [c for c in named if not c.hidden]
        stayed = all(
            (here := parties.scene_of(turn, c.id)) and here.location.text == location.text
            for c in seen
        )
        origins = {parties.place_of(turn, c.id) for c in named if c.seat}
        scene = places.cut_to(
            turn, named, wanted, self.tension, correcting=self.adjust, secret=secret
        )
        if secret:
            if gone := tuple(c.who for c in seen if c.id not in unplaced):
                turn.announce(parties.CutTo(gone, parties.ELSEWHERE))
            for character in () if self.adjust and stayed else named:
                turn.whisper(character.seat, parties.SecretCut(location, prepared.text))
            news = " Only those who are there learn the place."
        elif seen and not (self.adjust and stayed):
            text = "" if stayed and not any(c.id in unplaced for c in seen) else prepared.text
            turn.announce(parties.CutTo(tuple(c.who for c in seen), location, scene.phase, text))
            news = " The place is announced to the table."
        else:
            news = ""
        turn.did("a cut to another place")
        party = parties.party_of(turn, named[0].id)
        watch = f" Tension {scene.tension}. No ration was paid." if turn.system.HAS_TENSION else ""
        in_thread = party and party.ref in turn.game.threads and not secret
        thread = " Their cards go to their thread." if in_thread else ""
        others = _npcs_met_and_left(turn, named, origins)
        return Receipt(
            f"{location.text}: {_titles(named)}.{watch}{thread}{others}{news} "
            "/scene without who brings everyone together."
        )

    def _place(self, turn: Turn) -> tuple[Words, str]:
        """The place, and the preset that it names.

        With a Tension, or if it is the name of a place in play, only an exact name is one.
        """
        typed = turn.words(self.location or self.preset, limits.LABEL, "A location")
        if typed is None:
            raise Refusal("Name a location: one from the list, or any place you like.")
        names = list(presets(turn))
        preset = exact(typed.text, names)
        near = candidates(typed.text, names, lambda name: [name])
        is_as_typed = self.tension is not None or self._revisited(turn, typed)
        if preset is None and near and not is_as_typed:
            preset = only(typed.text, near, names, "location")
        return (Words(preset), preset) if preset else (typed, "")

    def _correct(self, turn: Turn, location: Words, tension: int | None, phase: str) -> Reply:
        old = turn.play.scene
        if old is None:
            raise Refusal("There is no scene to adjust yet. Leave adjust out to set the first.")
        if fold(location.text) in _secret_places(turn):
            raise Refusal(
                f"{location.text} is a secret place, and this would give the main scene its name. "
                "To adjust it, put those who are there in who."
            )
        tension = old.tension if tension is None else tension
        scene = replace(old, location=location, tension=tension, phase=phase or old.phase)
        correct(turn, old, scene)
        return _receipt(turn, scene, " No ration was paid.")


def _usual_tension(turn: Turn, location: str) -> int:
    """That of the mission's scene of this name, if there is one."""
    document = document_if_any(turn)
    written = (page.scene for page in document.pages if page.scene) if document else ()
    theirs = (scene.tension for scene in written if fold(scene.location) == fold(location))
    return next((tension for tension in theirs if tension is not None), turn.pack.house.tension)


def _repeats(turn: Turn, location: str, tension: int | None) -> bool:
    known = suggested(turn)
    return tension is not None and known.get(exact(location, known) or "") == tension


def _titles(characters: list[Character]) -> str:
    return listed(groups.titles(characters))


def _reunion(turn: Turn, location: Words) -> str:
    """A new scene gathers the NPCs too, so the GM is told of those who were left somewhere."""
    team = cast.team(turn, Character)
    is_split = any(parties.party_of(turn, c.id) for c in team)
    with_team = {fold(location.text), *(parties.place_of(turn, c.id) for c in team)}
    npcs = [c for c in cast.everyone(turn) if not (c.seat or c.dead)] if turn.play.apart else []
    fetched = [c for c in npcs if parties.place_of(turn, c.id) not in with_team]
    together = " The party is together again." if is_split else ""
    return together + (f" Brought here from elsewhere: {_titles(fetched)}." if fetched else "")


def _secret_places(turn: Turn) -> set[str]:
    """Not those that the table knows of, even if somebody has slipped in unannounced."""
    found = [(fold(w.location.text), w.secret) for w in parties.whereabouts_for_gm(turn)]
    known = {parties.place_key(turn.play.scene), *(place for place, secret in found if not secret)}
    vacant = {parties.place_key(scene) for scene in turn.play.vacant}
    left = vacant & _once_secret(turn) if vacant else set()
    return {*(place for place, _ in found), *left} - known


def _once_secret(turn: Turn) -> set[str]:
    kinds, seats = (parties.SecretCut.__name__,), [c.seat for c in cast.team(turn, Character)]
    cuts = (turn.recall(LatestOfKind(seat, kinds, limits.VACANT_PLACES)) for seat in seats if seat)
    events = (entry.event for entries in cuts for entry in entries)
    return {fold(e.location.text) for e in events if isinstance(e, parties.SecretCut)}


def _npcs_met_and_left(turn: Turn, named: list[Character], origins: set[str]) -> str:
    here, ids = parties.place_of(turn, named[0].id), {c.id for c in named}
    npcs = [c for c in cast.everyone(turn) if not (c.seat or c.dead or c.id in ids)]
    met = [c for c in npcs if parties.place_of(turn, c.id) == here]
    left = [c for c in npcs if c not in met and parties.place_of(turn, c.id) in origins]
    news = {"Also there": met, "Staying behind": left}
    return "".join(f" {label}: {_titles(them)}." for label, them in news.items() if them)


def _receipt(turn: Turn, scene: Scene, remark: str, news: str = "") -> Receipt:
    tension = f" Tension {scene.tension}.{remark}" if turn.system.HAS_TENSION else ""
    more = f"{tension}{news}{_round_left_over(turn)}"
    return Receipt(f"Scene {scene.number}: {scene.location.text}.{more}", fleeting=not more)


def _round_left_over(turn: Turn) -> str:
    if turn.play.round is None:
        return ""
    if turn.play.round.timer:
        return " The round is still open."
    return " The round still waits for you to publish it, and until then players cannot roll."


class SceneForm(Action, frozen=True):
    def apply(self, turn: Turn) -> Reply:
        fields: list[Field] = [TextField("location", "Any place", limits.LABEL)]
        in_play = [scene.location.text for scene in places.in_play(turn)]
        others = [n for n in (*turn.pack.scenes, *turn.pack.locations) if not exact(n, in_play)]
        if known := options(*in_play, *others):
            fields.insert(
                0, PickField("preset", "A listed place", known, required=False, rest="/scene")
            )
        if turn.system.HAS_TENSION:
            fields.append(TextField("tension", "Tension, 0 to 20", 2, hint="Blank for the usual"))
        fields.append(PickField("phase", "Phase", options(*PHASES), required=False))
        if len(team := cast.team(turn, Character)) > 1:
            hint = "Empty: everyone, together. The place is announced, unless you add In secret."
            who = (*cast.choices(team), _IN_SECRET)
            fields.append(PickField("who", "Only these", who, required=False, many=True, hint=hint))
        return Form("New scene", SetScene(), tuple(fields))
