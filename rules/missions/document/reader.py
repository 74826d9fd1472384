"""Reading a mission's Markdown. The same source and pack always give the same document."""

import re
from collections import Counter

from rules.base.replies import Refusal
from rules.missions.document import file_names, paging, props, scenes
from rules.missions.document.authorship import is_for_the_bot
from rules.missions.document.boxed_text import with_boxed_text
from rules.missions.document.folding import folded
from rules.missions.document.mentions import mentioned, with_mentions
from rules.missions.document.model import CHARACTERS, PAGE_BLOCKS, PAGES, Document, Handout
from rules.missions.document.orders import OrderReader
from rules.missions.document.outline import ROSTERS, SCENE, OutlinePart, parts_of, section_named
from rules.missions.document.pages import Pager, TooManyPages, clipped, too_many_pages
from rules.missions.document.quarrels import begins_a_side, is_quarrel, read_quarrels
from rules.missions.document.rosters import given_name, read_roster
from rules.missions.document.scene_labels import sets_tension, sets_the_scene
from rules.missions.document.sections import addressed, assign_sections, stat_line_in
from rules.missions.document.stages import with_stages
from rules.missions.document.tags import doubt_what_follows, settle_tags
from rules.reading.audiences.audiences import Audiences
from rules.reading.audiences.flat_text import Section
from rules.reading.audiences.marks import is_private_title
from rules.reading.markdown.embeds import take_out_embeds
from rules.reading.markdown.lines import Flattener, Line
from rules.reading.markdown.rows import SourceRow, rows_of
from rules.reading.names import quoted
from rules.reading.pack.schema import Pack
from rules.reading.spelling import NameIndex
from rules.reading.statlines.findings import Findings
from rules.reading.statlines.model import StatBlock
from rules.reading.statlines.quotes import settle_quotes
from rules.reading.statlines.reader import begins_stats

UNTITLED = "Untitled mission"
_MOST_HEADINGS = 8 * PAGES
_PICTURE = re.compile(r"!\[|<img", re.IGNORECASE)
_DEFINITION_OR_FENCE = re.compile(r"[\s>]*(\[[^\]]*\]:|```|~~~)")


def refuse_oversize(source: str) -> None:
    if len(source) > CHARACTERS:
        raise Refusal(
            f"That mission has {len(source):,} characters, and the limit is {CHARACTERS:,}. "
            "Split it in two."
        )


def handouts_named(source: str) -> list[Handout]:
    """The pictures that the source asks for."""
    refuse_oversize(source)
    if len(_PICTURE.findall(source)) > PAGES * PAGE_BLOCKS:
        raise too_many_pages(0)
    # Blanking the rows that have no bearing on a picture saves most of the work.
    rows = rows_of(source).rows
    near = {n + step for n, row in enumerate(rows) if _PICTURE.search(row.text) for step in (0, 1)}
    near |= {n for n, row in enumerate(rows) if _DEFINITION_OR_FENCE.match(row.text)}
    lines = Flattener(
        [row if n in near else row._replace(text="") for n, row in enumerate(rows)]
    ).lines
    return [handout for line in lines for handout in paging.handouts_in(line)]


def read_mission(source: str, pack: Pack) -> Document:
    """The document, or a refusal with the line and the cause."""
    refuse_oversize(source)
    try:
        return _read(source, pack, fold=False)
    except TooManyPages:
        return _read(source, pack, fold=True)


def _read(source: str, pack: Pack, *, fold: bool) -> Document:
    findings = Findings(pack)
    findings.converted = file_names.is_converted(source)
    file_name, text = file_names.name_in(source)
    rows, front_title, comments = rows_of(text)
    front_title = front_title or file_name
    lines = _lines(rows, comments, findings)
    parts = parts_of(lines, findings)
    if len(parts) > _MOST_HEADINGS:
        raise Refusal(f"A mission has at most {PAGES} pages, and this one has more. Split it.")
    assign_sections(parts, converted=findings.converted)
    parts = with_boxed_text(with_stages(parts, findings))
    doubt_what_follows(parts)
    findings.strict = not findings.converted and is_for_the_bot(parts)
    findings.audiences = Audiences(_section(part, parts[:2][-1]) for part in parts)
    characters = read_roster(parts, "characters", findings)
    npcs = read_roster(parts, "npcs", findings)
    company = _company(characters, npcs, lines, findings)
    findings.audiences.is_speaker = lambda name: (
        company.npcs.find(name) or company.characters.find(name)
    )
    orders = OrderReader(characters, company.characters, findings).read(parts)
    quarrels = read_quarrels(parts, findings)
    enclosed = props.titles_in(orders)
    gear, forms = props.read_gear(parts, findings), props.read_forms(parts, findings, enclosed)
    props.refuse_unknown(orders, forms, pack)
    heading = _title_part(parts, front_title)
    title = clipped(heading.title if heading else front_title or UNTITLED)
    parts = folded(parts, findings) if fold else parts
    pages = with_mentions(Pager(source, rows, title, heading, company, findings).of(parts), company)
    notices = tuple(sorted(dict.fromkeys(findings.notices), key=lambda notice: notice.line))
    found = characters, npcs, orders, gear, forms, notices, quarrels
    return Document(title, source, pages, *found, mentioned(pages, pack))


def titled(document: Document, filename: str) -> str:
    """Its source, with the file's name if it has no title."""
    return file_names.with_name(document.source, filename if document.title == UNTITLED else "")


def _lines(rows: list[SourceRow], comments: list[int], findings: Findings) -> list[Line]:
    for number, name in take_out_embeds(rows):
        cause = "is embedded here, and is left out. Zip that note together with this one"
        findings.tell(number, f"{quoted(name)} {cause}, and do not embed a note in itself.")
    flat = Flattener(rows)
    settle_tags(flat.lines, findings)
    if not any(line.text or line.images for line in flat.lines):
        raise Refusal("There is no text in that mission.")
    for number in comments:
        findings.tell(number, "A comment is left off the page. Edit shows it.")
    for number in flat.repeated_references:
        findings.tell(number, "This link or picture is defined above too, and that one is used.")
    if flat.unclosed_fence:
        findings.tell(flat.unclosed_fence, "This code block is never closed, so it runs on.")
    settle_quotes(flat.lines, findings)
    return flat.lines


def _section(part: OutlinePart, first: OutlinePart) -> Section:
    def begins_entry(line: Line) -> bool:
        if part.section == "orders":
            return begins_a_side(line) if is_quarrel(part) else bool(addressed(line)[0])
        if part.section == "script":
            return sets_the_scene(line)
        return part.section in (*ROSTERS, "gear") and begins_stats(line)

    lines = [line for line in part.lines if line is not part.heading]
    # The first heading may name the whole document.
    titles = (p.title for p in (*part.under, part) if p.level > 1 or p is not first)
    under_mark = any(map(is_private_title, titles))
    return Section([part.heading, *lines] if part.heading else lines, begins_entry, under_mark)


def _names_of(blocks: tuple[StatBlock, ...]) -> NameIndex:
    names = NameIndex(block.name for block in blocks)
    for block in blocks:
        given = given_name(block.name)
        ends = [index for index in range(len(given), len(block.name)) if block.name[index] == "-"]
        names.add(block.name, *(block.name[:end] for end in ends))
    return names


def _company(
    characters: tuple[StatBlock, ...],
    npcs: tuple[StatBlock, ...],
    lines: list[Line],
    findings: Findings,
) -> scenes.CastNames:
    pack = findings.pack
    names = _names_of(npcs)
    for name in pack.npcs:
        if not names.find(name):
            names.add(name, given_name(name))
    # `Smith` will do for `Dr. Smith`, if nobody else has that word in their name.
    words = Counter(word for npc in npcs for word in set(given_name(npc.name).lower().split()))
    for npc in npcs:
        names.add(npc.name, *(w for w in given_name(npc.name).lower().split() if words[w] == 1))
    ours = bool((npcs and not findings.other_game) or sets_tension(lines) or stat_line_in(lines))
    known = [*(given_name(npc.name) for npc in npcs), *pack.npcs]
    return scenes.CastNames(names, _names_of(characters), known, strict=ours and findings.strict)


def _title_part(parts: list[OutlinePart], front_title: str) -> OutlinePart | None:
    """The first heading, if it names the whole document and not just its first page."""
    if len(parts) < 2 or SCENE.match(parts[1].title) or section_named(parts[1].title):
        return None
    first, others = parts[1], parts[2:]
    signs = (first.level == 1, all(part.level > first.level for part in others))
    return first if (all(signs) if front_title else any(signs)) else None
