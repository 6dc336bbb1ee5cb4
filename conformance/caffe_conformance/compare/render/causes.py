"""The words for the cause of a divergence."""

from caffe_conformance.compare.cause import Cause, CauseKind
from caffe_conformance.compare.render.preparation import preparation_text
from caffe_conformance.spec.text import listed

_AXES_OF_A_MAP = ("the batch", "the channels", "the height", "the width")
_MISTAKES = {
    CauseKind.IGNORED_SETTING: "`{setting}` is ignored{place}",
    CauseKind.OTHER_SETTING: "{setting} is {value}{place}",
    CauseKind.HIGHER_SETTING: "{setting} is above {value}{place}",
    CauseKind.LOWER_SETTING: "{setting} is below {value}{place}",
    CauseKind.LEFT_OUT: "{layer} is left out",
    CauseKind.APPLIED_TWICE: "{layer} is applied twice",
    CauseKind.SWAPPED_WEIGHTS: "the weights' axes are swapped{place}",
    CauseKind.SWAPPED_WEIGHT_CHANNELS: "the weights' two channel axes are swapped{place}",
    CauseKind.SWAPPED_WEIGHTS_IN_GROUPS: (
        "the weights' two channel axes are swapped inside each group{place}"
    ),
    CauseKind.REVERSED_INPUT_CHANNELS: (
        "the input's channels are reversed, as between BGR and RGB{place}"
    ),
    CauseKind.OTHER_AXIS: "{broadcast}",
    CauseKind.MUTANT: "its {mistake}",
    CauseKind.TRANSPOSED_INPUT: "the height and width of {layer}'s input are swapped",
    CauseKind.HIDDEN_PREPARATION: "it takes `{blob}` {steps}{gain}",
    CauseKind.CONSTANT: "the result is {value} everywhere",
    CauseKind.SIZE_ROUNDED_DOWN: "the output's size is rounded down, where Caffe rounds up",
    CauseKind.CHANNELS_LAST: "the result has its channels last",
    CauseKind.TRANSPOSED: "the result's height and width are swapped",
    CauseKind.REVERSED_CHANNELS: "the result's channels are reversed",
    CauseKind.REVERSED_SAMPLES: "the samples are in reverse order",
    CauseKind.FIRST_SAMPLE_REPEATED: "every sample gets the first sample's result",
    CauseKind.NEGATED: "the result is negated",
    CauseKind.CLIPPED_ABOVE: "the result is clipped at {value}",
    CauseKind.CLIPPED_BELOW: "the result is clipped below at {value}",
    CauseKind.MULTIPLIED: "the result is multiplied by {value}",
    CauseKind.SHIFTED: "{value} is added to the result",
}
_WORDS = {
    **{kind: f"the port's values match if {words}" for kind, words in _MISTAKES.items()},
    CauseKind.PREPARED_INPUT: "the port's `{blob}` is Caffe's {steps}{gain}",
    CauseKind.FLOAT16_OVERFLOW: (
        "probably that {layer} stores the value {value}, and float16 ends at 65504; keep that "
        "layer in float32"
    ),
    CauseKind.FUSED_OPERATORS: (
        "the port's values are right when its inner tensors are exposed, so the error comes from "
        "the runtime's fused operators, in this layer or an earlier one"
    ),
    CauseKind.OUTPUT_FOUND_BY_LAYER_NAME: (
        "OpenCV looks an output up by layer name, so it returns the result of an earlier layer of "
        "that name; the port's values match if you ask for {names}"
    ),
}


def cause_text(cause: Cause) -> str:
    layer, value = cause.layer, cause.value
    mistake = cause.mutant.mistake if cause.mutant else ""
    if cause.mutant and layer and not mistake.startswith(cause.mutant.layers):
        mistake = f"{layer.type} {mistake}"  # a mutant of several types leaves its subject out
    gain = ""
    if cause.errors:
        subject = "the last blob's" if cause.kind is CauseKind.PREPARED_INPUT else "this blob's"
        before, after = cause.errors
        gain = (
            f"; with the same input on both sides, {subject} relative RMS error is {after:.2g} "
            f"and not {before:.2g}"
        )
    return _WORDS[cause.kind].format(
        blob=cause.blob,
        steps=cause.preparation and preparation_text(cause.preparation),
        gain=gain,
        layer=layer and layer.label,
        place=f" in {layer.label}" if layer and cause.is_among_layers else "",
        setting=cause.setting,
        value=f"{value:g}" if isinstance(value, float) else value,
        mistake=mistake,
        broadcast=_broadcast_text(cause) if cause.kind is CauseKind.OTHER_AXIS else "",
        names=listed([f"{each.label} in place of `{name}`" for name, each in cause.asked_for]),
    )


def _broadcast_text(cause: Cause) -> str:
    layers = [layer for layer in (cause.layer, cause.merged) if layer]
    subject = f"the {cause.role.name.lower()}" if cause.role else "the parameters"
    if cause.is_among_layers:
        subject += f" of {listed([layer.label for layer in layers])}"
    axis = f"axis {cause.value}"
    if len(layers[0].top_shapes[0] or ()) == len(_AXES_OF_A_MAP) and isinstance(cause.value, int):
        axis = f"{_AXES_OF_A_MAP[cause.value]} ({axis})"
    return (
        f"{subject} for each channel {'is' if cause.role else 'are'} applied along {axis} instead"
    )
