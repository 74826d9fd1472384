"""Imports every function and class of every release by its old path, with whatever is installed.

    python tests/tools/released_names.py

It needs nothing else of the checkout, so that it can try a wheel.
"""

import json
import pkgutil
from pathlib import Path


def released_names():
    manifests = (Path(__file__).parents[1] / "fixtures").glob("format-*-manifest.json")
    return sorted({n for path in manifests for n in json.loads(path.read_bytes())["definitions"]})


def check(addresses):
    for address in addresses:
        assert callable(pkgutil.resolve_name(address)), address
    return len(addresses)


if __name__ == "__main__":
    print(f"All {check(released_names())} released names import.")
