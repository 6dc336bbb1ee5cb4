"""Why a field or a value cannot be read, and what its writer most likely meant."""

from collections.abc import Iterable, Mapping

from caffe_conformance.files.prototxt import values
from caffe_conformance.files.prototxt.inert import Inertness, inertness
from caffe_conformance.files.prototxt.tokens import (
    END,
    NAME,
    STRING,
    SYMBOL,
    TextFault,
    character_name,
)
from caffe_conformance.files.schema import (
    OTHER_FORKS,
    Field,
    dialects_with_field,
    dialects_with_value,
    extensions_with_field,
    schema_of,
)
from caffe_conformance.spec.dialects import DIALECTS, SSD, Dialect
from caffe_conformance.spec.extensions import Extension
from caffe_conformance.spec.findings.codes import files as codes
from caffe_conformance.spec.findings.finding import Offer
from caffe_conformance.spec.option_names import cached_wording, option
from caffe_conformance.spec.text import listed, misspelt

_LONGEST_QUOTE = 40
_MOST_CHOICES_LISTED = 8
_ROUND_MODE_IN_SSD = (
    "no dialect has both it and SSD's layers: write `ceil_mode: false` for FLOOR, or delete it for "
    "CEIL, and add `+ceil-mode` to the dialect"
)
_OF_RFCN = (
    "R-FCN's training nets take it from the R-FCN fork; to run a trained model, use its test net"
)


def _advice() -> dict[tuple[str, str], str | Offer]:
    labels = option("--labels", command="forward")
    return {
        ("NetParameter", "item"): f"this file is a label map, not a net: `{labels}` reads it",
        ("LayerParameter", "box_annotator_ohem_param"): _OF_RFCN,
        ("LossParameter", "pre_fixed_normalizer"): _OF_RFCN,
        ("LossParameter.NormalizationMode", "PRE_FIXED"): _OF_RFCN,
        ("DropoutParameter", "sample_weights_test"): (
            "in Bayesian SegNet, `true` keeps Dropout random in TEST, which is not computed here; "
            "deleting it can change the results, to one fixed prediction in place of random samples"
        ),
        ("DropoutParameter", "scale_train"): Offer(
            ("caffe-1.0+fast-rcnn",),
            after="; do not just delete `scale_train: false`, which multiplies by "
            "1 - `dropout_ratio` in TEST: for stock Caffe, replace the layer with "
            "a Power layer",
        ),
        ("BatchNormParameter", "scale_bias"): Offer(
            ("caffe-1.0+nvcaffe-bn",),
            after="; do not just delete `scale_bias: true`, which applies a "
            "learned scale and bias: for stock Caffe, move the layer's last two blobs into a "
            "Scale layer with `bias_term: true` after it",
        ),
        ("PoolingParameter", "ceil_mode"): Offer(
            ("caffe-1.0+ceil-mode",),
            after="; Caffe rounds up, so for `ceil_mode: false` use "
            "`round_mode: FLOOR` on caffe-master, as just deleting it can change the output size",
        ),
        ("PoolingParameter", "round_mode"): Offer(
            ("caffe-master",),
            "it was added after 1.0, which always rounds up: build master (",
            "), or Crop the rounded-up output; OpenCV 4 refuses it too, and wants "
            "`ceil_mode: false`",
        ),
        ("LayerParameter", "blobs_lr"): (
            "that is the old `layers` form: write `param { lr_mult: 1 }`"
        ),
        ("LayerParameter", "weight_decay"): (
            "that is the old `layers` form: write `param { decay_mult: 1 }`"
        ),
    }


_PATH_ENDINGS = ("source", "_file", "file_name", "_folder", "net", "_prefix")
_SLASHES = "write the path with forward slashes (`/`), or double each backslash"
_WANTED = {
    "bool": "`true` or `false`",
    "double": "a number",
    "float": "a number",
    "int32": "a whole number",
    "int64": "a whole number",
    "string": "text in quotes",
    "uint32": "a whole number that is not negative",
}


def quoted(text: str) -> str:
    return f"`{text}`" if len(text) <= _LONGEST_QUOTE else f"`{text[:_LONGEST_QUOTE]}...`"


def unexpected(kind: str, text: str, wanted: str) -> TextFault:
    if kind == SYMBOL and text[0] in "\"'":
        advice = f"end it with {text[0]}, and check that no backslash stands before that"
        return TextFault(codes.SYNTAX, "this string is not closed on its line", advice)
    if not text[:1].isascii():
        return TextFault(
            codes.SYNTAX,
            f"Caffe takes only ASCII outside strings and comments, not {character_name(text[0])}",
            "retype it as plain ASCII, or put the text behind a `#`",
        )
    found = "the end of the file" if kind == END else quoted(text)
    advice = "a field is `name: value` or `name { ... }`, and a comment starts with `#`"
    if text == "}":
        advice = "look for a value that is missing, or for one `}` too many"
    return TextFault(codes.SYNTAX, f"expected {wanted}, found {found}", advice)


@cached_wording
def unknown_field(name: str, types: tuple[str, ...], block: str, dialect: Dialect) -> TextFault:
    """`types` are the messages around the field, outermost first; `block` names the innermost."""
    place = f"in `{block}`" if block else "at the top of the file"
    message = f"{dialect.name} has no field {quoted(name)} {place}"
    others = dialects_with_field(types[-1], name)
    extensions = extensions_with_field(types[-1], name)
    if extensions and not DIALECTS.keys() & others:
        fault = _from_an_extension(message, extensions, dialect)
    elif others:
        fault = _from_another_dialect(message, inertness(types, name, dialect), others)
    else:
        fault = TextFault(codes.UNKNOWN_FIELD, message, _field_advice(name, types, block, dialect))
    if (types[-1], name) == ("PoolingParameter", "round_mode") and dialect.base_name == SSD.name:
        return fault._replace(help=_ROUND_MODE_IN_SSD)
    return fault._replace(help=_advice().get((types[-1], name), fault.help))


def bad_value(field: Field, kind: str, text: str, dialect: Dialect) -> TextFault:
    if choices := schema_of(dialect).enums.get(field.type):
        return _bad_choice(field, kind, text, choices, dialect)
    message = f"`{field.name}` takes {_WANTED[field.type]}, not {quoted(text)}"
    limits = values.INTEGER_RANGES.get(field.type)
    if field.type == "string":
        advice = f'put it in quotes: `{field.name}: "{text[:_LONGEST_QUOTE]}"`'
    elif kind == STRING and text[1:-1] and values.scalar(text[1:-1], field.type) is not None:
        advice = "remove the quotes"
    elif text[0] == "0" and text[1:2].isdigit():
        advice = "remove the leading zero, which makes a number octal"
    elif limits and text.removeprefix("-").isdigit():
        advice = f"give a number from {limits[0]:,} to {limits[-1]:,}"
    elif limits and values.scalar(text, "float") is not None:
        advice = "write it in full, with no decimal point or exponent"
    else:
        advice = f"give {_WANTED[field.type]}; if this is a template, fill it in first"
    return TextFault(codes.BAD_VALUE, message, advice)


def bad_escape(sequence: str) -> TextFault:
    return TextFault(codes.BAD_ESCAPE, f"`{sequence}` is not an escape that Caffe knows", _SLASHES)


def mangled_path(field: Field, value: str) -> TextFault | None:
    if not field.name.endswith(_PATH_ENDINGS) or min(value, default=" ") >= " ":
        return None
    message = f"Caffe reads a backslash in this `{field.name}` as the start of a control code"
    return TextFault(codes.MANGLED_PATH, message, _SLASHES)


def wrong_form(field: Field, is_block: bool) -> TextFault:
    """A block, a list or a single value, where the field takes one of the others."""
    if is_block:
        message = f"`{field.name}` takes {'blocks' if field.repeated else 'one block'} in braces"
        advice = f"write `{field.name} {{ ... }}`"
        if field.type == "BlobShape":
            advice = f"write `{field.name} {{ dim: 1 dim: 3 }}`, with one `dim` for each axis"
    else:
        message = f"`{field.name}` takes {'plain values' if field.repeated else 'a single value'}"
        advice = f"write `{field.name}: VALUE`"
        if field.name == "param":
            advice = "`param { ... }` is the newer form: use `layer` blocks, or else `blobs_lr`"
    return TextFault(codes.BAD_VALUE, message, advice)


def _from_an_extension(message: str, extensions: list[Extension], dialect: Dialect) -> TextFault:
    homes = listed([extension.summary for extension in extensions])
    names = tuple(f"{dialect.base_name}+{one.name}" for one in extensions)
    return TextFault(codes.OTHER_DIALECT, f"{message}; it belongs to {homes}", Offer(names))


def _from_another_dialect(
    message: str, why: Inertness | None, others: tuple[str, ...]
) -> TextFault:
    titles = [OTHER_FORKS.get(name, name) for name in others]
    advice: str | Offer = (
        "use that fork to run the net; deleting this setting can change the net's results"
    )
    if why:
        advice = f"use that fork, or delete this setting, which {why}"
    if others[0] in DIALECTS:
        advice = Offer(others[:1], f"if the net is meant for {others[0]}, check it with ")
    return TextFault(codes.OTHER_DIALECT, f"{message}; it belongs to {listed(titles)}", advice)


def _field_advice(name: str, types: tuple[str, ...], block: str, dialect: Dialect) -> str:
    messages = schema_of(dialect).messages
    own = messages[types[-1]]
    if types[-1] == "V1LayerParameter" and dialects_with_field("LayerParameter", name):
        return "only the newer form has it: write `layer` for `layers`, with each type in quotes"
    if any(name in messages[outer] for outer in types[1:-1]):
        return f"it belongs outside `{block}`: move it, or add the `}}` that is missing above it"
    homes = [field.name for field in own.values() if name in messages.get(field.type, ())]
    if homes:
        example = f"`{homes[0]} {{ ... }}`"
        return f"it belongs inside {example if len(homes) == 1 else 'one of the `_param` blocks'}"
    if match := _nearest(name, own):
        return f"did you mean `{match}`? Otherwise it comes from a fork of Caffe"
    if len(own) <= _MOST_CHOICES_LISTED and block:
        return (
            f"it may come from a fork, where deleting it can change the results; `{block}` has "
            f"{_quoted(own)}"
        )
    return "no known fork has it: use the model's own, since deleting it can change the results"


def _bad_choice(
    field: Field, kind: str, text: str, choices: Mapping[str, int], dialect: Dialect
) -> TextFault:
    message = f"{dialect.name} has no value {quoted(text)} for `{field.name}`"
    word = text[1:-1] if kind == STRING else text
    if kind == NAME and (others := dialects_with_value(field.type, word)):
        fault = _from_another_dialect(
            message, inertness(("LayerParameter",), field.name, dialect), others
        )
        return fault._replace(help=_advice().get((field.type, word), fault.help))
    if kind == STRING and word in choices:
        message = f"`{field.name}` takes a bare word, not text in quotes"
        advice = f"remove the quotes: `{field.name}: {word}`"
    elif kind == STRING and field.type == "V1LayerParameter.LayerType":
        message = f"the old `layers` form takes a type such as CONVOLUTION, not {quoted(text)}"
        advice = "a quoted type needs a `layer` block: remove the s from `layers`"
    elif match := _nearest(word, choices):
        advice = f"did you mean `{match}`?"
    elif field.name == "engine":
        advice = f"an engine only picks the code: delete it, or choose from {_quoted(choices)}"
    elif len(choices) <= _MOST_CHOICES_LISTED:
        advice = f"choose from {_quoted(choices)}"
    else:
        advice = "it comes from a fork of Caffe, or needs the newer `layer` form"
    return TextFault(codes.BAD_VALUE, message, advice)


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _nearest(name: str, choices: Iterable[str]) -> str | None:
    stems = {_stem(choice): choice for choice in choices}
    stem = _stem(name[:_LONGEST_QUOTE])
    matches = list(filter(None, [misspelt(stem, stems)]))
    # Abbreviations and their opposites: `conv_param`, `kernel`, `AVERAGE`.
    matches += [other for other in stems if _abbreviates(stem, other)]
    # But a fork's `offset_h` is another field than `offset`.
    matches += [x for x in stems if _abbreviates(x, stem) and not stem.startswith(f"{x}_")]
    return stems[matches[0]] if matches else None


def _stem(name: str) -> str:
    return name.lower().removesuffix("_params").removesuffix("_param")


def _abbreviates(short: str, long: str) -> bool:
    return len(short) >= 3 and long.startswith(short)
