"""Serves the import paths of earlier releases, from the table in `moved.toml`."""

import importlib
import pkgutil
import sys
from collections.abc import Sequence
from functools import partial
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.resources import files
from types import ModuleType

import tomli

TABLE: dict[str, str] = tomli.loads(files("rules.legacy").joinpath("moved.toml").read_text("utf-8"))
_PARTED = [(*old.split(":"), new) for old, new in TABLE.items() if ":" in old]


def _parted_name(module: str, name: str) -> object:
    for old, names, new in _PARTED:
        if TABLE.get(old, old) == module and (names == "*" or name in names.split()):
            return getattr(pkgutil.resolve_name(new), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _with_parted_names(module: ModuleType) -> ModuleType:
    vars(module)["__getattr__"] = partial(_parted_name, module.__name__)
    return module


class _MovedModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        if new := TABLE[module.__name__]:
            sys.modules[module.__name__] = _with_parted_names(importlib.import_module(new))


class _ModuleThatStayed(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _with_parted_names(module)


class Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in TABLE:
            return ModuleSpec(name, _MovedModule(), is_package=not TABLE[name])
        spec = PathFinder.find_spec(name, path) if any(name == row[0] for row in _PARTED) else None
        if spec and spec.origin:
            spec.loader = _ModuleThatStayed(name, spec.origin)
        return spec
