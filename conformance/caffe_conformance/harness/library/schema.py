"""The keys of a case file. The readers take their key lists from here, and so do editors."""

import json
from collections.abc import Iterable
from typing import Any, TypeAlias

from caffe_conformance.harness.library.yaml_reader import FORMAT
from caffe_conformance.spec.contract import PHASES, Suite
from caffe_conformance.spec.dialects import DIALECTS
from caffe_conformance.spec.extensions import EXTENSIONS

Schema: TypeAlias = dict[str, Any]
Keys: TypeAlias = dict[str, Schema]

ID_PATTERN = r"[A-Za-z0-9][\w.+-]*(/[\w.+-]+)*"


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _list(item: Schema, **more: Any) -> Schema:
    return {"type": "array", "items": item, **more}


def _by_name(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def _either(*choices: Schema) -> Schema:
    return {"anyOf": list(choices)}


def _one_or_more(item: Schema) -> Schema:
    return _either(item, _list(item))


def _closed(keys: Keys, required: Iterable[str] = ()) -> Schema:
    return {
        "type": "object",
        "properties": keys,
        "required": list(required),
        "additionalProperties": False,
    }


def _key(schema: Schema, description: str) -> Schema:
    # Draft 7 ignores whatever stands beside a reference.
    return {"description": description, **({"allOf": [schema]} if "$ref" in schema else schema)}


_TEXT: Schema = {"type": "string"}
_NAME: Schema = {"type": ["string", "number", "boolean"]}
_INTEGER: Schema = {"type": "integer"}
_COUNT: Schema = {"type": "integer", "minimum": 0}
_NUMBER, _SHAPE, _ARRAY = _ref("number"), _ref("shape"), _ref("array")
_PAIR = _list(_NUMBER, minItems=2, maxItems=2)
_EXTENDED = rf"^({'|'.join(DIALECTS)})(\+({'|'.join(EXTENSIONS)}))+$"
_DIALECTS = _one_or_more(_either({"enum": list(DIALECTS)}, {**_TEXT, "pattern": _EXTENDED}))

RECIPE_KEYS: Keys = {
    "shape": _key(_SHAPE, "The array's shape."),
    "file": _key(_TEXT, "A .npy file beside the case file. It needs no shape."),
    "values": _key(_list(_NUMBER), "Every element, with the last axis changing fastest."),
    "fill": _key(_NUMBER, "One value for every element."),
    "cycle": _key(_list(_NUMBER, minItems=1), "Values that repeat until the array is full."),
    "ramp": _key(_PAIR, "[first, step]: evenly spaced values."),
    "uniform": _key(_PAIR, "[low, high]: pseudo-random numbers. It needs a seed."),
    "integers": _key(_PAIR, "[low, high]: pseudo-random whole numbers, both ends included."),
    "seed": _key(_COUNT, "Chooses the sequence of uniform or integers."),
    "each": _key(_COUNT, "Repeats each value this many times before the next."),
    "diagonal": _key(_NUMBER, "Then sets the elements whose last two indices are equal."),
    "set": _key(_by_name(_NUMBER), "Then sets single elements: {0 999: 1} sets [0, 999] to 1."),
}
PROTOTXT_KEYS: Keys = {
    "file": _key(_TEXT, "A prototxt beside the case file."),
    "replace": _key(_by_name(_TEXT), "Edits, as {old: new}. Each old text must occur once."),
    "append": _key(_TEXT, "Text to add at the end."),
}
TOLERANCE_KEYS: Keys = {
    "absolute": _key(_NUMBER, "The difference allowed at any size."),
    "relative": _key(_NUMBER, "A further difference, as a share of the expected value."),
}
_TOLERANCE = _key(
    _either(_NUMBER, _closed(TOLERANCE_KEYS)), "How far an answer may be from the expectation."
)
_TAGS = _key(_one_or_more(_NAME), "Names to select by. `slow` keeps a case out of a default run.")

FILE_KEYS: Keys = {
    "format": _key({"const": FORMAT}, "The version of this format."),
    "suite": _key({"enum": [suite.value for suite in Suite]}, "The suite of every case here."),
    "tags": _TAGS,
    "cases": _key({"type": "array"}, "The cases."),
}
CASE_KEYS: Keys = {
    "id": _key(
        {**_TEXT, "pattern": f"^{ID_PATTERN}$"}, "Unique and permanent: suite/subject/name."
    ),
    "why": _key(_TEXT, "The reason for this case, in a sentence."),
    "clauses": _key(_one_or_more(_TEXT), "The clauses of the specification that it tests."),
    "tags": _TAGS,
    "dialects": _key(_DIALECTS, "Limits the case to these dialects, which may have extensions."),
    "expect": _key({}, "One expectation for all dialects, or one under each dialect's name."),
    "recorded": _key(_DIALECTS, "The dialects in which a real Caffe gave the expected answer."),
}
_NET_KEYS: Keys = {
    "prototxt": _key(_either(_TEXT, _closed(PROTOTXT_KEYS, ["file"])), "The net, or its file."),
    "phase": _key({"enum": list(PHASES)}, "TEST unless given."),
    "stages": _key(_one_or_more(_NAME), "The stages that the net is built for."),
    "level": _key(_INTEGER, "The level that the net is built for; 0 unless given."),
    "data_shapes": _key(
        _by_name(_either(_SHAPE, _by_name(_SHAPE))),
        "By data layer, the shape of one sample; for HDF5Data, that shape by top.",
    ),
}
INPUT_KEYS: dict[Suite, Keys] = {
    Suite.ACCURACY: {
        "scores": _key(_ARRAY, "The first bottom."),
        "labels": _key(_ARRAY, "The second bottom."),
        "top_k": _key(_COUNT, "1 unless given."),
        "axis": _key(_INTEGER, "The class axis; 1 unless given."),
        "ignore_label": _key(_INTEGER, "The label whose samples are left out."),
        "per_class": _key({"type": "boolean"}, "Whether the second top is asked for."),
        "tolerance": _TOLERANCE,
    },
    Suite.NETS: _NET_KEYS,
    Suite.LAYERS: {
        **_NET_KEYS,
        "weights": _key(_by_name(_list(_ARRAY)), "By layer, its parameter blobs in order."),
        "inputs": _key(_by_name(_ARRAY), "The tops of the Input and data layers, by name."),
        "outputs": _key(_one_or_more(_NAME), "The blobs to ask for; those expected, unless given."),
        "tolerance": _TOLERANCE,
    },
}
REQUIRED_KEYS = {
    Suite.ACCURACY: ("id", "why", "clauses", "scores", "labels"),
    Suite.NETS: ("id", "why", "clauses", "prototxt"),
    Suite.LAYERS: ("id", "why", "clauses", "prototxt"),
}

VERDICT_KEYS: Keys = {
    "rejected": _key(_TEXT, "Caffe refuses the input, for this reason."),
    "unspecified": _key(_TEXT, "Caffe's behaviour is undefined, for this reason. Never scored."),
}
_ROW = {
    "type": "array",
    "items": [_NAME, _NAME, _list(_NAME), _by_name(_SHAPE), _list(_SHAPE)],
    "minItems": 4,
    "maxItems": 5,
}
# An expectation of values must have its suite's first key.
ANSWER_KEYS: dict[Suite, Keys] = {
    Suite.ACCURACY: {
        "accuracy": _key(_NUMBER, "The first top."),
        "per_class": _key(_ARRAY, "The second top."),
        "hits": _key(_COUNT, "The exact number of hits, for backends that report it."),
        "count": _key(_COUNT, "The exact number of samples, for backends that report it."),
    },
    Suite.NETS: {
        "layers": _key(_list(_ROW), "Rows of [name, type, bottoms, {top: shape}, parameters]."),
        "memory_bytes": _key(_COUNT, "Caffe's memory for data, which the table must add up to."),
    },
    Suite.LAYERS: {"blobs": _key(_by_name(_ARRAY), "Each blob's value after the forward pass.")},
}


def _suite_schema(suite: Suite) -> Schema:
    answer = ANSWER_KEYS[suite]
    one = _either(
        _closed(answer, [next(iter(answer))]),
        *(_closed({key: schema}, [key]) for key, schema in VERDICT_KEYS.items()),
    )
    by_dialect = _closed(dict.fromkeys(DIALECTS, _ref(f"{suite}-expectation")))
    by_dialect["patternProperties"] = {_EXTENDED: _ref(f"{suite}-expectation")}
    expect = {**CASE_KEYS["expect"], **_either(_ref(f"{suite}-expectation"), by_dialect)}
    case = _closed({**CASE_KEYS, **INPUT_KEYS[suite], "expect": expect}, REQUIRED_KEYS[suite])
    return {f"{suite}-expectation": one, f"{suite}-case": case}


def json_schema_text() -> str:
    """A JSON Schema of draft 7, the one that most YAML editors know."""
    number = r"^[-+]?(\d+ */ *\d+|\.?[iI]nf|\.?[nN]a[nN]|[\d.]+([eE][-+]?\d+)?)$"
    definitions = {
        "number": _either({"type": "number"}, {**_TEXT, "pattern": number}),
        "shape": _list(_INTEGER),
        "nested": _either(_NUMBER, _list(_ref("nested"))),
        "array": _either(_ref("nested"), _closed(RECIPE_KEYS)),
    }
    for suite in Suite:
        definitions |= _suite_schema(suite)
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "caffe-conformance case file",
        **_closed(FILE_KEYS, ["format", "suite", "cases"]),
        "allOf": [
            {
                "if": {"properties": {"suite": {"const": suite.value}}},
                "then": {"properties": {"cases": _list(_ref(f"{suite}-case"))}},
            }
            for suite in Suite
        ],
        "definitions": definitions,
    }
    return json.dumps(schema, indent=2) + "\n"
