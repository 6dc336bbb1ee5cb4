"""The vocabulary of traits. A trait is a setting and a class of its values, as in `k: not 1`.

A setting is a field of the layer, or one of the names here, which describe the layer's context.
Saved reports hold traits, so their spelling is permanent.
"""

from collections.abc import Collection, Iterable

AXES = "bottom axes"
BATCH = "batch above 1"
BOTTOMS = "bottom count"
TOPS = "top count"
PREVIOUS = "previous layer"
NEXT = "next layer"
READS_INPUT = "reads a net input"
WRITES_OUTPUT = "writes a net output"
IN_PLACE = "in place"
REPEATED_BOTTOM = "repeated bottom"
SHARED_MEMORY = "shared memory overwritten"
INNER_VALUES = "values after the axis"
OTHER_SIZES = "size of the second bottom"
WINDOW = "window shape"
LAST_WINDOW = "last window"
WEIGHTS = "weights from"
VALUES = "input values"
FILTERED = "layers left out by phase"
OLD_FORM = "old `layers` form"
INPUTS = "inputs declared by"
INPUT_AXES = "input axes"
OUTPUT_AXES = "output axes"
SEVERAL_INPUTS = "several inputs"
UNREAD_INPUT = "input that no layer reads"
SHARED_INPUT = "input that several layers read"
NO_SCALE = "no Scale after it"
RESIZED = "input resized"
SIZE = "size"
INNER_BLOB = "inner blob asked for"
NAMESAKE = "output named like an earlier layer"
ROWS = "rows of detections"

# Where several traits explain the same failures, the lowest rank is taken as the cause.
_CONTEXT_RANKS = {
    **dict.fromkeys((SHARED_MEMORY, LAST_WINDOW, WEIGHTS, FILTERED, OLD_FORM, SIZE), 0),
    **dict.fromkeys((NAMESAKE, ROWS, OTHER_SIZES), 0),
    **dict.fromkeys((RESIZED, REPEATED_BOTTOM, UNREAD_INPUT, SHARED_INPUT, NO_SCALE), 0),
    **dict.fromkeys((WINDOW, IN_PLACE, BOTTOMS, TOPS, VALUES, INPUTS, INNER_BLOB), 2),
    **dict.fromkeys((AXES, READS_INPUT, WRITES_OUTPUT, BATCH, INNER_VALUES), 4),
    **dict.fromkeys((INPUT_AXES, OUTPUT_AXES, SEVERAL_INPUTS), 3),
    **dict.fromkeys((PREVIOUS, NEXT), 5),
}
_AXIS_COUNTS = (AXES, INPUT_AXES, OUTPUT_AXES)
_FIELD_RANK, _DEFAULT_RANK, _ABSENT_CONTEXT_RANK = 1, 3, 6

OMITTED, DEFAULT, YES, NO = "omitted", "default", "yes", "no"
# No net has these traits: they mark a failure that depends on the data.
EXTREME_VALUES = f"{VALUES}: very large, very small or not finite"
NAN_VALUES = f"{VALUES}: NaN"
INFINITE_RESULT = f"{VALUES}: giving an infinite result"
PARTICULAR_VALUES = f"{VALUES}: particular values or sizes"
VALUE_TRAITS = (EXTREME_VALUES, NAN_VALUES, INFINITE_RESULT, PARTICULAR_VALUES)
# These describe an answer that has Caffe's detections, so they hold for every such layer.
PADDED_ROWS = f"{ROWS}: padded with rows of zeros"
REORDERED_ROWS = f"{ROWS}: in another order"
NO_PLACEHOLDER_ROW = f"{ROWS}: without Caffe's row of -1 for no detection"
ROW_TRAITS = (PADDED_ROWS, REORDERED_ROWS, NO_PLACEHOLDER_ROW)


def setting_of(trait: str) -> str:
    return trait.partition(": ")[0]


def value_of(trait: str) -> str:
    return trait.partition(": ")[2]


def is_field(setting: str) -> bool:
    return setting not in _CONTEXT_RANKS


def is_default(trait: str) -> bool:
    return value_of(trait) in (OMITTED, DEFAULT, NO)


def rank_of(trait: str) -> int:
    if setting_of(trait) in _AXIS_COUNTS and value_of(trait) == "4":  # nearly always true
        return _ABSENT_CONTEXT_RANK
    setting = setting_of(trait)
    if is_field(setting):
        return _DEFAULT_RANK if is_default(trait) else _FIELD_RANK
    return _ABSENT_CONTEXT_RANK if is_default(trait) else _CONTEXT_RANKS[setting]


def is_stated(trait: str) -> bool:
    """Whether the trait is something that the net's author chose, which makes it a likely cause."""
    return rank_of(trait) < _DEFAULT_RANK


def is_incidental(trait: str) -> bool:
    """Whether most layers have the trait, which makes it an unlikely cause."""
    return rank_of(trait) == _ABSENT_CONTEXT_RANK


def with_absent(traits: Collection[str], settings: Iterable[str]) -> list[str]:
    """The traits, and those implied for each of `settings` that the layer does not have."""
    present = set(map(setting_of, traits))
    implied = (
        f"{setting}: {value}"
        for setting in settings
        if setting not in present
        for value in ((DEFAULT, OMITTED) if is_field(setting) else (NO,))
    )
    return [*traits, *implied]


def has_all(traits: Collection[str], wanted: Collection[str]) -> bool:
    return set(with_absent(traits, map(setting_of, wanted))).issuperset(wanted)


# For a reader: what a context is called, and what it says about a layer that has it or lacks it.
_SETTING_NAMES = {
    AXES: "number of axes",
    BOTTOMS: "number of bottoms",
    TOPS: "number of tops",
    INPUT_AXES: "number of axes of a net input",
    OUTPUT_AXES: "number of axes of a net output",
    BATCH: "batch size",
    IN_PLACE: "working in place",
    READS_INPUT: "reading a net input",
    WRITES_OUTPUT: "writing a net output",
    SHARED_MEMORY: "overwriting shared memory",
    WEIGHTS: "source of the weights",
    INPUTS: "how inputs are declared",
    NO_SCALE: "whether a Scale follows",
    SIZE: "size of the layer",
    INNER_BLOB: "asking for an inner blob",
}
_PHRASES = {
    f"{PREVIOUS}: {NO}": "as the first layer",
    f"{NEXT}: {NO}": "as the last layer",
    f"{IN_PLACE}: {NO}": "not in place",
    f"{BATCH}: {NO}": "a batch of 1",
    f"{NO_SCALE}: {NO}": "before Scale",
    f"{READS_INPUT}: {NO}": "reads another layer's top",
    f"{WRITES_OUTPUT}: {NO}": "its tops are read by other layers",
    f"{SHARED_MEMORY}: {YES}": "a later layer overwrites memory that its blobs share",
    f"{INNER_BLOB}: {YES}": "a blob that is not a net output is asked for",
    f"{RESIZED}: {YES}": "an input has another shape than the prototxt's",
    f"{INNER_VALUES}: several": "its axis is followed by one larger than 1",
    f"{INNER_VALUES}: one": "its axis is followed by none larger than 1",
    f"{SIZE}: large": "with large filters on a large input",
    PARTICULAR_VALUES: "only some input values or sizes",
    NAN_VALUES: "NaN in the input",
    INFINITE_RESULT: "an infinite result",
    EXTREME_VALUES: "very large, very small or non-finite input",
}
_FORMS = {
    PREVIOUS: "after {}",
    NEXT: "before {}",
    AXES: "on {} {axes}",
    INPUT_AXES: "a net input has {} {axes}",
    OUTPUT_AXES: "a net output has {} {axes}",
    BOTTOMS: "with {} bottom{s}",
    TOPS: "with {} top{s}",
    WINDOW: "the window is {}",
    WEIGHTS: "weights from {}",
    INPUTS: "inputs declared by {}",
    OTHER_SIZES: "its bottoms differ in size {}",
    ROWS: "the right detections, {}",
}


def describe(traits: Iterable[str]) -> str:
    """For a sentence: "`k` not 1, in place"."""
    return ", ".join(map(_describe, traits))


def describe_setting(setting: str) -> str:
    return f"`{setting}`" if is_field(setting) else _SETTING_NAMES.get(setting, setting)


def _describe(trait: str) -> str:
    setting, value = setting_of(trait), value_of(trait)
    if is_field(setting):
        return f"`{setting}` {'at its default' if value == DEFAULT else value}"
    if trait in _PHRASES:
        return _PHRASES[trait]
    if value == NO:
        return f'"{setting}" does not apply'
    if setting in _FORMS:
        one = value == "1"
        return _FORMS[setting].format(value, axes="axis" if one else "axes", s="" if one else "s")
    return setting if value == YES else f"{setting}: {value}"
