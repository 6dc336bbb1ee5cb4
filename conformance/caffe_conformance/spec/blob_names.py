"""Finding a net's blob names among the names that a converter has given them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

# What converters append to a name: `conv1_Y`, `conv1:0`, `conv1_output_0`, `data_input`.
_SUFFIX = re.compile(r"(?:[_/.](?:Y|out|output|input|blob|tensor)(?:[_:]?0)?)?(?::0)?\Z")


def match_names(wanted: Iterable[str], offered: Iterable[str]) -> dict[str, str]:
    """The offered name for each wanted name that has exactly one.

    Equal names are matched first, then names with a converter's suffix, and then names that also
    differ in punctuation or case.
    """
    left, right = dict.fromkeys(wanted), dict.fromkeys(offered)
    matched: dict[str, str] = {}
    for wanted_key, offered_key in _KEYS:
        candidates = _grouped(right, offered_key)
        for key, names in _grouped(left, wanted_key).items():
            if key and len(names) == len(candidates[key]) == 1:
                matched[names[0]] = candidates[key][0]
                del left[names[0]], right[candidates[key][0]]
    return matched


def in_place_name(top: str, layer: str) -> str:
    """What ncnn's converter calls the value that a layer writes in place."""
    return f"{top}_{layer}"


def _without_suffix(name: str) -> str:
    return _SUFFIX.sub("", name, count=1)


def _simplified(name: str) -> str:
    return re.sub(r"\W", "_", name).strip("_").lower()


def _grouped(names: Iterable[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name in names:
        groups[key(name)].append(name)
    return groups


_KEYS: tuple[tuple[Callable[[str], str], Callable[[str], str]], ...] = (
    (str, str),
    (str, lambda name: name.removesuffix(":0")),
    (str, _without_suffix),
    (_simplified, _simplified),
    (_simplified, lambda name: _simplified(_without_suffix(name))),
)
