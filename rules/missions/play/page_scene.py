"""A page as a scene: what beginning it would do or, once it is begun, what is in force."""

from msgspec.structs import replace

from rules.base.fingerprints import key_of
from rules.base.values import CLEARANCES, Count, Value, Who, Words
from rules.kernel.character import Character
from rules.kernel.game import Scene
from rules.kernel.mission_text import current_run
from rules.kernel.turn import Turn
from rules.missions.document.file_names import is_converted
from rules.missions.document.model import CastMember, InDoubt, ReadAloud, WrittenScene
from rules.missions.play import casting
from rules.missions.play.keys import Piece, scene_key_of
from rules.missions.play.open_mission import OpenMission, done_among, mark_done, ticks_on
from rules.reading.audiences.model import UNNAMED
from rules.reading.full_names import split_name
from rules.reading.named_aloud import named_aloud
from rules.reading.names import choose, fold
from rules.scenes import places
from rules.scenes.scenes import tension_at

_ENOUGH_TO_KNOW = 40


class PageScene(Value, frozen=True):
    seen: str
    """A fingerprint of all that beginning it would do."""
    location: Words
    prepared: bool
    """Whether the mission calls it a scene. Any other page can be begun too."""
    location_is_heading: bool = False
    tension: int | None = None
    cast: tuple[Words, ...] = ()
    opening: str = ""
    """The key of the read-aloud text that beginning it posts."""
    begun: bool = False
    scenes_so_far: Count = 0
    location_in_doubt: bool = False
    asks: bool = False
    """Whether Begin scene asks for a place, as the page has none to go by."""
    left: bool = False
    """Whether the game has moved on since it was begun."""
    changes: tuple[Words, ...] = ()
    """What the page has come to say while its scene is being played, and is not in force."""


def scene_key(mission: OpenMission) -> str:
    return scene_key_of(mission.key)


def _number_key(turn: Turn) -> str:
    return key_of("scene number", turn.play.scene_number)


def _version_of(scene: WrittenScene) -> str:
    return key_of("" if scene.location_is_heading else scene.location, scene.tension, scene.cast)


def mark_begun(turn: Turn, mission: OpenMission) -> None:
    """The two ticks point at one entry, which ties the page to the scene even if it is retitled."""
    if not done_among(turn, [scene_key(mission)]):
        mark_done(turn, _number_key(turn))
    mark_done(turn, scene_key(mission))
    assert turn.play.scene
    version = _version_of(casting.scene_or_heading(mission.page))
    turn.set_play(scene=replace(turn.play.scene, version=version))


def in_play(turn: Turn, mission: OpenMission) -> Scene | None:
    """The game's scene, if it is this page's."""
    page, number, done = scene_key(mission), _number_key(turn), current_run(turn).done
    ticked, main = done_among(turn, [page, number]), turn.play.scene
    if main is None or page not in ticked:
        return None
    location = casting.scene_or_heading(mission.page).location
    here = places.called(turn, location) or main
    if number in ticked and done[page] != done[number]:
        return None
    is_renamed = number in ticked and here.version
    return here if is_renamed or here.location.text == location else None


def leftovers(turn: Turn, mission: OpenMission) -> list[Character]:
    """Without the living who came on in this scene, or whom this page speaks of and no cast has."""
    page, npcs = mission.page, casting.leftovers(turn, mission.page)
    text = "\n".join([page.title, *(paragraph.words for paragraph in page.paragraphs)])
    casts = {member for each in mission.document.pages if each.scene for member in each.scene.cast}
    in_casts = casting.playing(turn, *casts) if npcs else []
    parts = casting.parts_in_play(turn) if npcs else {}

    now = turn.play.scene_number if npcs and in_play(turn, mission) else None

    def is_guest(npc: Character) -> bool:
        is_described = npc.notes and npc.notes.text[:_ENOUGH_TO_KNOW] in text
        is_named = npc.name in text or (npc.id in parts and parts[npc.id].name in text)
        return npc not in in_casts and bool(is_described or is_named)

    return [npc for npc in npcs if npc.dead or not (npc.scene == now or is_guest(npc))]


def opening_of(mission: OpenMission) -> Piece | None:
    """None while a quote above it is in doubt, as that may be the opening."""
    for place, block in enumerate(mission.page.blocks):
        if isinstance(block, InDoubt) and not block.passage.place:
            break
        if isinstance(block, ReadAloud) and not block.whisper:
            return mission.pieces[place]
    return None


def cast_with_named(turn: Turn, mission: OpenMission) -> list[CastMember]:
    """The cast as Begin scene would bring it on: those whom its reading names are seen too."""
    scene, opening = casting.scene_or_heading(mission.page), opening_of(mission)
    members = scene.cast
    if not (members and opening and isinstance(opening.block, ReadAloud)):
        return list(members)
    if ticks_on(turn, mission) & {opening.key, opening.private_key}:
        return list(members)
    written = {block.name: block for block in mission.document.npcs}

    def expected(member: CastMember) -> list[Who]:
        if here := casting.playing(turn, member):
            return [npc.who for npc in here]
        full, block = split_name(member.npc), written.get(member.npc)
        clearance = choose((block and block.clearance) or full.clearance or "Red", CLEARANCES, "")
        return [Who(key_of(member.npc), full.name, clearance, full.sector, full.clone or 1)]

    players = {member: expected(member) for member in members}
    everyone = {c.who for c in turn.characters(Character)}.union(*players.values())
    named = named_aloud(opening.block.markdown, everyone, mission.document.source)
    return [
        replace(member, seen=1)
        if max(member.numbers) == 1
        and member.npc not in scene.lurking
        and named.issuperset(players[member])
        else member
        for member in members
    ]


def _asks(mission: OpenMission, scene: WrittenScene) -> bool:
    """Whether its heading may never have been meant for the table."""
    page, run = mission.page, mission.run
    scene_above = mission.document.pages[mission.index - page.part + 1].scene
    has_location = scene_above and not scene_above.location_is_heading
    if is_converted(mission.document.source):
        is_named = has_location or page.title.lower().startswith("scene:")
        return scene.location == UNNAMED or not is_named
    if not page.scene and scene.location == UNNAMED and not has_location:
        return True
    return not (scene_above or opening_of(mission) or run.origin != "file")


def as_written(turn: Turn, mission: OpenMission) -> PageScene:
    page, opening = mission.page, opening_of(mission)
    scene = casting.scene_or_heading(page)
    tension = tension_at(turn, scene.location) if scene.tension is None else scene.tension
    # What some players were sent in private is passed over, and nothing is posted in its place.
    opens = opening if opening and opening.private_key not in ticks_on(turn, mission) else None
    return PageScene(
        fingerprints(turn, mission)[0],
        mission.words(scene.location),
        prepared=page.scene is not None,
        location_is_heading=scene.location_is_heading and scene.location != UNNAMED,
        tension=tension if turn.system.HAS_TENSION else None,
        cast=tuple(mission.words(member.written) for member in cast_with_named(turn, mission)),
        opening=opens.key if opens else "",
        begun=bool(done_among(turn, [scene_key(mission)])),
        scenes_so_far=turn.play.scene_number,
        location_in_doubt=scene.location_in_doubt,
        asks=_asks(mission, scene),
    )


def fingerprints(turn: Turn, mission: OpenMission) -> list[str]:
    """Those that its Begin scene button may hold. An earlier release read no marks in a cast."""
    scene, opening = casting.scene_or_heading(mission.page), opening_of(mission)
    tension = tension_at(turn, scene.location) if scene.tension is None else scene.tension
    unmarked = replace(scene, cast=tuple(replace(m, seen=0) for m in scene.cast), lurking=())
    return [key_of(each, tension, opening and opening.key) for each in (scene, unmarked)]


def scene_of(turn: Turn, mission: OpenMission) -> PageScene | None:
    """None for a page that is unlikely to be one, such as the cover, until it is begun."""
    page, shown = mission.page, as_written(turn, mission)
    if shown.begun:
        return _as_in_force(turn, mission, shown)
    is_cover = not (mission.index or opening_of(mission)) and page.title == mission.run.title
    has_scenes = any(other.scene for other in mission.document.pages)
    is_likely = page.section == "script" and not (is_cover and has_scenes)
    return shown if page.scene or is_likely else None


def _as_present(turn: Turn, member: CastMember) -> str:
    """By the name that it goes by, if a player has its own."""
    here, name = casting.playing(turn, member), fold(split_name(member.npc).name)
    if len(here) == 1 and any(c.seat and fold(c.name) == name for c in turn.characters(Character)):
        return f"{here[0]} (NPC)"
    return CastMember(member.npc, len(here)).written if here else ""


def _as_in_force(turn: Turn, mission: OpenMission, shown: PageScene) -> PageScene:
    scene, written = in_play(turn, mission), casting.scene_or_heading(mission.page)
    if scene is None:
        return replace(shown, left=True, asks=shown.asks or not shown.prepared)
    present = (_as_present(turn, member) for member in written.cast)
    return replace(
        shown,
        location=scene.location,
        location_is_heading=shown.location_is_heading and scene.location.text == written.location,
        tension=scene.tension if turn.system.HAS_TENSION else None,
        cast=tuple(map(mission.words, filter(None, present))),
        changes=tuple(map(mission.words, _changes(turn, written, scene))),
        asks=scene.location.text != written.location,
    )


def corrected(turn: Turn, written: WrittenScene, scene: Scene) -> Scene:
    """With what the page says outright. A heading is reworded without the place being renamed."""
    is_named = not written.location_is_heading and written.location != scene.location.text
    has_tension = turn.system.HAS_TENSION and written.tension is not None
    return replace(
        scene,
        location=Words(written.location, current_run(turn).ref) if is_named else scene.location,
        tension=written.tension if has_tension else scene.tension,
        version=_version_of(written),
    )


def _changes(turn: Turn, written: WrittenScene, scene: Scene) -> list[str]:
    """None if the page is as it was begun, since whatever differs is then the GM's own doing."""
    if scene.version == _version_of(written):
        return []
    wanted = corrected(turn, written, scene)
    return [
        *[f"the place “{wanted.location.text}”"] * (wanted.location != scene.location),
        *[f"Tension {wanted.tension}"] * (wanted.tension != scene.tension),
        *(
            m.written
            for m in written.cast
            if len(casting.playing(turn, m)) not in m.numbers or casting.yet_to_be_seen(turn, m)
        ),
    ]
