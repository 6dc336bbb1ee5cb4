"""Every kind of finding. Each module here is one family, whose codes share a first letter."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module

from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.finding import Code
from caffe_conformance.spec.text import nearest

# By module, in the order in which Caffe meets them.
FAMILIES = {
    "files": "Files and syntax",
    "wiring": "Wiring",
    "shapes": "Shapes and settings",
    "unknown": "Unknown shapes",
    "mistakes": "Loads, but is wrong",
    "hazards": "Port hazards",
    "runtimes": "A runtime's saved results",
    "weights": "Weights",
    "solver": "Solvers",
}


@cache
def codes_by_family() -> Mapping[str, tuple[Code, ...]]:
    return {title: _codes_in(module) for module, title in FAMILIES.items()}


def all_codes() -> tuple[Code, ...]:
    return tuple(code for codes in codes_by_family().values() for code in codes)


def codes_matching(pattern: str) -> tuple[Code, ...]:
    """The codes with this name, or whose id starts so: `in-place-pooling`, `L101`, `L`."""
    codes = all_codes()
    wanted = pattern.casefold()
    if found := [c for c in codes if c.name == wanted or c.id.casefold().startswith(wanted)]:
        return tuple(found)
    match = nearest(pattern, [code.name for code in codes])
    hint = f"did you mean `{match}`?" if match else "`caffe-conformance explain` lists them all"
    raise InputError(f"unknown finding code `{pattern}`", hint=hint)


def codes_selected(patterns: Iterable[str]) -> frozenset[Code]:
    """Each pattern may be a list with commas."""
    single = (part for pattern in patterns for part in pattern.replace(",", " ").split())
    return frozenset(code for pattern in single for code in codes_matching(pattern))


def _codes_in(module: str) -> tuple[Code, ...]:
    values = vars(import_module(f"{__name__}.{module}")).values()
    return tuple(sorted((v for v in values if isinstance(v, Code)), key=lambda code: code.id))
