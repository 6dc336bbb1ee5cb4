"""From the names of folders and of objects to the numbers that a deploy net gives its classes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from caffe_conformance.files.data.class_names import (
    OWN_LIST,
    ClassName,
    detector_classes,
    read_class_list,
    require_count,
)
from caffe_conformance.files.data.voc import VOC_CLASSES
from caffe_conformance.files.source import Message
from caffe_conformance.scoring.accuracy.model import ScoreWarning
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import counted, shortened, suggest

_MOST_QUOTED = 60
_LONGEST_NUMBER = 10


def folder_labels(
    root: Path, pictures: Mapping[str, Sequence[str]], classes: int, file: Path | None
) -> tuple[dict[str, int], list[ScoreWarning]]:
    """By the list in `file`, or as the folders are numbered, or else in their sorted order."""
    used = {name: root / name for name, own in pictures.items() if own}
    if file:
        known = read_class_list(file)
        require_count(file, known, classes)
        return _looked_up(used, known, file), []
    if all(name.isdecimal() and len(name) < _LONGEST_NUMBER for name in used):
        return {name: int(name) for name in used}, []
    if len(pictures) != classes:
        raise InputError(
            f"has {counted(len(pictures), 'folder')}, and the net has {classes:,} classes",
            path=root,
            hint=f"give {OWN_LIST} as {option('--labels')}, or name each folder by its number",
        )
    first, *_, last = pictures
    message = (
        f"the classes are numbered in the sorted order of their folders, from `{first}` to "
        f"`{last}`; if the net has another order, give {OWN_LIST} as {option('--labels')}"
    )
    labels = {name: label for label, name in enumerate(pictures)}
    return labels, [ScoreWarning("class-order-assumed", message)]


def object_labels(
    used: Mapping[str, Path], settings: Message, file: Path | None
) -> tuple[dict[str, int], dict[int, str]]:
    """The label of each name in the XML files, and the name to show for each label."""
    classes, background = settings.num_classes, settings.background_label_id
    foreground = [label for label in range(classes) if label != background]
    if file:
        known = detector_classes(file, read_class_list(file), classes, background)
    else:
        is_voc = len(foreground) == len(VOC_CLASSES) and set(used) <= set(VOC_CLASSES)
        if not is_voc and not len(used) <= len(foreground) == 1:
            raise InputError(
                f"the net numbers {counted(len(foreground), 'class', 'classes')}, and the XML "
                f"files name {len(used):,}: {shortened(', '.join(map(_quoted, used)), 200)}",
                hint=f"give {OWN_LIST}, or its label map, as {option('--labels')}",
            )
        pairs = zip(foreground, VOC_CLASSES if is_voc else used, strict=False)
        known = [ClassName(label, name) for label, name in pairs]
    labels = _looked_up(used, known, file)
    for name, label in labels.items():
        if label == background:
            hint = f"name the background first in {file}, or delete the object"
            message = f"`{name}` has the label {label}, which is the net's background"
            raise InputError(message, path=used[name], hint=hint)
    return labels, {each.label: each.shown for each in known if each.label in foreground}


def _looked_up(
    used: Mapping[str, Path], known: Sequence[ClassName], file: Path | None
) -> dict[str, int]:
    """A name may also be a line's first word, as `n01440764` is in ImageNet's list."""
    tables = [
        _by_name((each.name, each.label) for each in known),
        _by_name((each.shown, each.label) for each in known),
        _by_name((each.name.partition(" ")[0], each.label) for each in known if _has_id(each)),
    ]
    labels = {}
    for name, path in used.items():
        found, shown = next((t[name] for t in tables if name in t), ()), _quoted(name)
        if len(found) != 1:
            hint = None if found else suggest(shortened(name, _MOST_QUOTED), tables[0])
            problem = "several labels" if found else "no label"
            raise InputError(f"the class {shown} has {problem} in {file}", path=path, hint=hint)
        (labels[name],) = found
    return labels


def _has_id(known: ClassName) -> bool:
    """`traffic` is no name of `traffic light`."""
    return any(map(str.isdigit, known.name.partition(" ")[0]))


def _quoted(name: str) -> str:
    return f"`{shortened(name, _MOST_QUOTED)}`"


def _by_name(pairs: Iterable[tuple[str, int]]) -> dict[str, set[int]]:
    labels = defaultdict(set)
    for name, label in pairs:
        labels[name].add(label)
    return dict(labels)
