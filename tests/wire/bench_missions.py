"""Reading a mission at the size limit, and the worst shapes of one. Linux only.

Each case has a process of its own, so that its peak memory is its own.
"""

import base64
import io
import json
import random
import subprocess
import sys
import time
import zipfile
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.files.mission_files import unpack
from bot.host.process import collect_garbage_seldom
from rules.base.replies import Refusal
from rules.missions.document.model import CHARACTERS
from rules.missions.document.reader import read_mission
from rules.reading.pack_file.reader import default_pack

PNG = b"\x89PNG\r\n\x1a\n"
SENTENCE = "The **lift** hums, and a *voice* from the shaft asks for [visas](https://example.com). "
STATS = (
    "Secret society: Pro Tech\nManagement 08 (Bootlicking 12, Oratory 01); all other skills 05\n"
    "Gear: laser pistol (W3K energy), reflec (E1), 2 grenades, override key (concealed)\n\n"
)


def filled(unit, start="", end=""):
    return lambda size: start + unit * ((size - len(start + end)) // len(unit)) + end


def ordinary(size):
    parts = ["# The Quiet Lift\n\n## NPCs\n\n", *(f"### Guard {n}\n{STATS}" for n in range(40))]
    for number in count():
        scene = (
            f"## Scene {number}\nTension: 4\nCast: Guard 1\n\n> {SENTENCE * 6}\n\n"
            + f"{SENTENCE * 3}\n\n" * 4
            + f"- {SENTENCE}\n" * 4
            + "\n| Roll | Result |\n|---|---|\n"
            + "| 1 | The cable snaps |\n" * 6
        )
        if sum(map(len, parts)) + len(scene) > size:
            return "".join(parts)
        parts.append(scene)
    raise AssertionError


NPC = "## NPCs\n### Otis\n"
SHAPES = {
    "an ordinary mission": ordinary,
    "one line": filled("word "),
    "one word": filled("a"),
    "emoji": filled("😀"),
    "short lines": filled("Fifteen letters\n"),
    "short paragraphs": filled("Lift nine hummed on and on for days.\n\n"),
    "blank lines": filled(" " * 15 + "\n", end="end"),
    "headings": filled("## A heading here\n"),
    "list items": filled("- one more item\n"),
    "nested lists": filled("- " * 30 + "a\n"),
    "nested quotes": filled(">" * 60 + "a\n"),
    "unmarked quote lines": filled("> a quoted line\nand an unmarked\n"),
    "open brackets": filled("["),
    "open links": filled("[a](b "),
    "open pictures": filled("![a"),
    "pictures": filled("![](a.png)"),
    "emphasis": filled("*a **b "),
    "backticks": filled("` `` ``` "),
    "open tags": filled("<a b=c "),
    "open comments": filled("<!-- {% {{< "),
    "entities": filled("&amp;&#"),
    "link definitions": filled("[a label]: https://example.com\n"),
    "one open definition": filled("a label goes on and on\n", "["),
    "a long address, often": filled("[a] ", "[a]: https://example.com/" + "x" * 900 + "\n\n"),
    "front matter": filled("key: some value\n", "---\n"),
    "a wide table": filled("|a" * 400 + "|\n", "|h" * 400 + "|\n" + "|-" * 400 + "|\n"),
    "ranks": filled("Violence 8, ", NPC),
    "ranks without commas": filled("a b 1 " * 200 + "x;", NPC),
    "almost ranks": filled("a" + " a" * 38 + " 1x, ", NPC),
    "labels": filled("Tic: a. ", NPC),
    "asides": filled("(a (GM: ", NPC + "Tic: "),
    "brackets in gear": filled("mop (", NPC + "Gear: "),
    "gear": filled("a b c d e f g h i j k l m n o p q, ", NPC + "Gear: "),
    "misspelt specialties": filled("Violence 8 (Juggling 3)\n", NPC),
    "a list of NPCs": filled("- Otis: Violence 9\n", "## NPCs\n"),
    "a cast": filled("Nobody Known and ", "## Scene\nCast: "),
    "orders": filled("Communists: Do it.\n", "## Orders\n"),
    "marks": filled("> one more (GM: b) c\n"),
    "marks in paragraphs": filled(
        "GM:\n- a (GM: one more of them, and never closed, as a rule\n\n"
    ),
    "as many asides as allowed": filled(
        "> A fairly long line, read out. (Ab: c) ||d|| " + "word " * 15 + "\n"
    ),
    "brackets left open": filled("and (a: b of one long paragraph, again\n"),
    "labels in a paragraph": filled("It goes on and on. Note: and it runs on to the\n"),
    "colons": filled("Ab: c. ", "> "),
    "brackets": filled("(a: b) ", "> "),
    "spoilers": filled("||a|| b ", "> "),
    "lead-ins": filled("> **Hinweis.** Er lügt.\n"),
    "as many lead-ins as allowed": filled("> **Hinweis.** Er lügt, wie er es tut.\n"),
    "doubts on every page": filled(
        "> One of many readings, and a long one at that. " * 3 + "||a||\n\n"
    ),
    "callouts in a quote": filled("> [!info] one more of them, and a rather long one\n"),
    "containers": filled("<i a=b>c</i> d ", "> "),
    "open containers": filled("<div a=b> {{c "),
    "choices": filled("> a <!-- who reads: only me -->\n"),
    "names in an order": filled("Max: Do. ", "## Orders\nIvy: "),
    "truths": filled("a (Truth: b), ", NPC + "Gear: "),
    "one order for many": filled("Ab, ", "## Orders\n### ", ":\nDo it."),
}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def files():
    noise = random.Random(0).randbytes
    pictures = {f"{n}.png": PNG + noise(2**23 - len(PNG)) for n in range(5)}
    text = ordinary(CHARACTERS - 100)
    named = text + "".join(f"\n![]({name})\n" for name in pictures)
    yield "with 40 MiB of pictures", zipped({"m.md": named, **pictures}, zipfile.ZIP_STORED)
    inside = base64.b64encode(pictures["0.png"]).decode()
    yield "with 8 MiB inside the text", f"{text}😀\n![](data:image/png;base64,{inside})".encode()
    items = SHAPES["list items"](CHARACTERS - 100) + "![](a.png)"
    yield "list items, zipped with a picture", zipped({"m.md": items, "a.png": PNG})
    marks = SHAPES["emphasis"](CHARACTERS - 99_000) + "\n- ![a](a.png) *b*" * 1_700
    yield "emphasis and pictures, zipped", zipped({"m.md": marks, "a.png": PNG})
    yield "a zip bomb", zipped({"m.md": bytes(2**28)})
    yield "a zip of 1,999 notes", zipped({f"{n}.md": "word " * 25 for n in range(1999)})


def megabytes(field):
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) * 1024 / 1e6


def measure(path):
    pack, data = default_pack(), Path(path).read_bytes()
    unpack("warm.md", "é".encode())
    collect_garbage_seldom()
    before, began = megabytes("VmRSS"), time.process_time()
    try:
        outcome = f"{len(read_mission(unpack('m', data).source, pack).pages)} pages"
    except Refusal as refusal:
        outcome = f"refused: {str(refusal)[:60]}"
    print(json.dumps([time.process_time() - began, megabytes("VmHWM") - before, outcome]))


def run(data):
    with TemporaryDirectory() as folder:
        path = Path(folder, "mission")
        path.write_bytes(data)
        command = [sys.executable, "-m", __spec__.name, "--measure", str(path)]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def main(chosen=()):
    print("Reading a mission: CPU seconds at a quarter of the limit and at it, and added MB")
    results = []
    for name, shape in SHAPES.items():
        if not chosen or name in chosen:
            quarter = run(shape(CHARACTERS // 4).encode())[0]
            results.append(run(shape(CHARACTERS).encode()))
            print("{:28} {:5.2f} {:5.2f} s {:4.0f} MB  {}".format(name, quarter, *results[-1]))
    for name, data in files() if not chosen or "files" in chosen else ():
        results.append(run(data))
        print("{:34} {:5.2f} s {:4.0f} MB  {}".format(name, *results[-1]))
    seconds, memory, _ = map(max, zip(*results, strict=True))
    print(f"The worst: {seconds:.2f} s and {memory:.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(sys.argv[2])
    else:
        main(sys.argv[1:])
