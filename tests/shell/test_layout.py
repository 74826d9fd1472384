"""What docs/architecture.md says of the layout, beyond the import contracts."""

import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

from rules.legacy.moved import TABLE

ROOT = Path(__file__).parents[2]
PACKAGES = ("bot", "cogs", "rules")


def imports_at_run_time(*packages):
    graph = grimp.build_graph(*packages, exclude_type_checking_imports=True, cache_dir=None)
    return [(a, b) for a in graph.modules for b in graph.find_modules_directly_imported_by(a)]


def test_no_two_packages_or_modules_import_each_other_when_the_code_runs():
    needs = defaultdict(set)
    for importer, imported in imports_at_run_time(*PACKAGES):
        ours, theirs = importer.split("."), imported.split(".")
        for depth in range(1, min(len(ours), len(theirs)) + 1):
            if ours[:depth] != theirs[:depth]:
                needs[".".join(ours[:depth])].add(".".join(theirs[:depth]))
                break
    assert "rules.kernel" in needs["rules.scenes"]
    TopologicalSorter(needs).prepare()


def sources(*folders):
    return [path for folder in folders for path in (ROOT / folder).rglob("*.py")]


def test_no_folder_has_more_than_30_modules():
    sizes = Counter(path.parent for path in sources(*PACKAGES, "tests"))
    assert [folder for folder, size in sizes.items() if size > 30] == []


def test_the_project_itself_uses_no_old_path():
    texts = (path.read_text(encoding="utf-8") for path in sources(*PACKAGES, "tests"))
    imported = {name for text in texts for name in re.findall(r"(?m)^from (\S+) import", text)}
    assert "rules.kernel.game" in imported
    assert imported & TABLE.keys() == set()


def test_every_path_in_the_architecture_page_exists():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    named = set(re.findall(r"(?<![\w/])(?:bot|cogs|rules|tests)/[\w/.]*[\w/]", page))
    assert len(named) > 30
    assert sorted(path for path in named if not (ROOT / path).exists()) == []


def test_a_third_system_is_one_folder_of_rules_and_one_of_cards(tmp_path):
    for folder in (*PACKAGES, "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for folder in ("rules/coin", "bot/cards/coin"):
        shutil.copytree(ROOT / "tests/third_system" / folder, tmp_path / folder)
    command = [sys.executable, "-m", "pytest", "-q", "tests/third_system/plays.py"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "3 passed" in ran.stdout, ran.stdout + ran.stderr
