"""Serves the import paths of earlier releases, from the table in `moved.toml`."""

import importlib
import pkgutil
import sys
from collections.abc import Sequence
from functools import partial
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.resources import files
from types import ModuleType

import tomli

TABLE: dict[str, str] = tomli.loads(files("rules.legacy").joinpath("moved.toml").read_text("utf-8"))
_PARTED = [(*old.split(":"), new) for old, new in TABLE.items() if ":" in old]


def _parted_name(module: ModuleType, name: str) -> object:
    places = {
        each: new
        for old, names, new in _PARTED
        if TABLE.get(old, old) == module.__name__
        for each in (dir(pkgutil.resolve_name(new)) if names == "*" else names.split())
        if not each.startswith("_")
    }
    if name == "__all__":
        return [each for each in (*vars(module), *places) if not each.startswith("_")]
    if name not in places:
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
    return getattr(pkgutil.resolve_name(places[name]), name)


class _Loader(Loader):
    def __init__(self, real: Loader | None = None) -> None:
        self._real = real

    def exec_module(self, module: ModuleType) -> None:
        if self._real and module.__spec__:
            module.__loader__ = module.__spec__.loader = self._real
            self._real.exec_module(module)
        elif new := TABLE[module.__name__]:
            sys.modules[module.__name__] = module = importlib.import_module(new)
        vars(module)["__getattr__"] = partial(_parted_name, module)


class Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in TABLE:
            return ModuleSpec(name, _Loader(), is_package=not TABLE[name])
        if any(name == row[0] for row in _PARTED) and (spec := PathFinder.find_spec(name, path)):
            spec.loader = _Loader(spec.loader)
            return spec
        return None
