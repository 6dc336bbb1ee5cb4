"""The installed backends. Ours are found as anyone's are, through entry points."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points

ENTRY_POINT_GROUP = "caffe_conformance.backends"
BUILT_IN = ("reference", "vectorized", "cython")


@cache
def registered() -> Mapping[str, EntryPoint]:
    """Installed packages' backends: the built-in ones, then the rest by name."""
    found = {point.name: point for point in entry_points(group=ENTRY_POINT_GROUP)}
    return {name: found[name] for name in (*BUILT_IN, *sorted(found)) if name in found}
