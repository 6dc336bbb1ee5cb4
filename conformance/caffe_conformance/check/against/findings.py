"""A prediction as `check --against` reports it: findings, a verdict and a JSON document."""

from collections.abc import Iterator
from typing import Any

from caffe_conformance.check.against import traits
from caffe_conformance.check.against.prediction import Affected, Prediction, Uncovered
from caffe_conformance.check.against.records import Support
from caffe_conformance.check.against.usage import is_about_input_fields
from caffe_conformance.files.prototxt import format_net
from caffe_conformance.files.source import NetSource
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.findings.codes import runtimes as codes
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.text import counted, listed

_EFFECTS = {
    Support.WRONG: "silently gets wrong",
    Support.WRONG_RANK: "returns with another number of axes",
    Support.CRASHES: "crashes on",
    Support.REFUSED: "refuses",
    Support.MISSING: "returns no blob for",
}
_CODES = {Support.WRONG: codes.RUNTIME_WRONG, Support.WRONG_RANK: codes.RUNTIME_WRONG_RANK}
_NO_REWRITE = "`export` writes an ONNX file that is checked against Caffe"
_BY_SCORE = "choose the rows by their scores, and not by their number or order"
_INPUT_LAYERS = "declare each input with an Input layer of its own"
_MEASURE = "`compare` runs this net on the runtime and measures the difference"


def runtime_label(prediction: Prediction) -> str:
    return " ".join(filter(None, (prediction.runtime.name, prediction.runtime.version)))


def verdict_sentence(prediction: Prediction) -> str:
    runtime = runtime_label(prediction)
    untested = sorted({each.type for each in prediction.uncovered if not each.settings})
    if failures := prediction.failures:
        if failures[0] not in _CODES:
            more = ", and has silent errors too" if Support.WRONG in failures else ""
            return f"{runtime} {_EFFECTS[failures[0]]} this net{more}."
        # A runtime most often refuses a type that it does not know, and then gives no values.
        doubt = (
            f", if it loads it: no case of the run covers {listed(untested)}" if untested else ""
        )
        doubt = ", or refuses it" if prediction.may_refuse else doubt
        if Support.WRONG not in failures:
            return f"{runtime} gives some blobs of this net another number of axes{doubt}."
        return f"{runtime} silently gets this net wrong{doubt}."
    if untested:
        return f"No verdict on {runtime}: no case of the run covers {listed(untested)}."
    if gaps := {(each.type, trait) for each in prediction.uncovered for trait in each.settings}:
        settings = counted(len(gaps), "setting")
        return f"No verdict on {runtime}: no case of the run covers {settings} of this net."
    layouts = list(dict.fromkeys(filter(None, (each.layout for each in prediction.affected))))
    rows = f", but it gives the detections {listed(layouts)}" if layouts else ""
    return f"No case shows {runtime} failing on this net's layers{rows}."


def findings_of(prediction: Prediction, net: Net, source: NetSource) -> Iterator[Finding]:
    runtime = runtime_label(prediction)
    yield from (_affected(each, runtime, net, source) for each in prediction.affected)
    yield from (_uncovered(each, prediction, net) for each in prediction.uncovered)


def _affected(affected: Affected, runtime: str, net: Net, source: NetSource) -> Finding:
    fault, layer = affected.fault, affected.layer
    code = _CODES.get(fault.support, codes.RUNTIME_REFUSES)
    if not affected.is_failure:
        code = codes.RUNTIME_VALUE_DEPENDENT
    when = f" ({traits.describe(fault.when)})" if fault.when else ""
    evidence = fault.detail
    if fault.cases:
        evidence = f"In case `{fault.cases[0]}`: {fault.detail}".removesuffix(": ")
    if layer is not None and affected.layout:
        says = f"holds detections, which {runtime} gives {affected.layout}. {evidence}"
        return layer.finding(codes.RUNTIME_DETECTION_ROWS, says, _BY_SCORE, "type")
    effect = _EFFECTS[fault.support] + ", or refuses" * fault.may_refuse
    says = f"{when}, which {runtime} {effect}. {evidence}"
    advice = _NO_REWRITE if affected.is_failure else _MEASURE
    if layer is not None:
        advice = affected.rewrite.advice if affected.rewrite else advice
        says = f"is a layer of type {layer.type}{says}"
        return layer.finding(code, says, advice, _field_path(layer, fault.when))
    if any(map(is_about_input_fields, fault.when)):
        return Finding(code, f"the net has a form{says}", _INPUT_LAYERS)
    kept = {each.source for each in net.layers}
    dropped = next((each for each in source.layers if each not in kept), None)
    if dropped and traits.FILTERED in map(traits.setting_of, fault.when):
        advice = f"delete the layers that phase {net.options.phase} leaves out"
        return Finding(code, f"the net has a form{says}", advice, span=dropped.span)
    return Finding(code, f"the net has a form{says}", advice)


def _uncovered(uncovered: Uncovered, prediction: Prediction, net: Net) -> Finding:
    layer, runtime = uncovered.layer, prediction.runtime.name
    which = f" ({traits.describe(uncovered.settings)})" if uncovered.settings else ""
    if layer is None:
        says = f"the net has a form{which}, which no case covers on {runtime}"
        return Finding(codes.RUNTIME_UNTESTED, says, _MEASURE)
    says = f"is a layer of type {layer.type}{which}, which no case covers on {runtime}"
    advice = _MEASURE
    if layer.kind and not uncovered.settings:
        flags = f"--dialect {net.options.dialect.name} --format json"
        advice = f"save a run of that backend with `run {flags}`, or use `compare`"
    path = _field_path(layer, uncovered.settings)
    return layer.finding(codes.RUNTIME_UNTESTED, says, advice, path)


def _field_path(layer: NetLayer, when: tuple[str, ...]) -> str:
    field = next(filter(traits.is_field, map(traits.setting_of, when)), None)
    return (
        f"{layer.kind.blocks[0]}.{field}" if field and layer.kind and layer.kind.blocks else "type"
    )


def prediction_document(prediction: Prediction) -> dict[str, Any]:
    return {
        "backend": prediction.runtime.name,
        "version": prediction.runtime.version,
        "ok": prediction.ok,
        "verdict": verdict_sentence(prediction),
        "affected": list(map(_affected_document, prediction.affected)),
        "uncovered": [
            {
                "layer": each.layer and each.layer.name,
                "type": each.type,
                "settings": list(each.settings),
            }
            for each in prediction.uncovered
        ],
    }


def _affected_document(affected: Affected) -> dict[str, Any]:
    fault, rewrite = affected.fault, affected.rewrite
    return {
        "layer": affected.layer and affected.layer.name,
        "type": fault.type,
        "support": fault.support.value,
        "may_refuse": fault.may_refuse,
        "when": list(fault.when),
        "cases": list(fault.cases),
        "detail": fault.detail,
        "rewrite": rewrite
        and {"advice": rewrite.advice, "layers": list(map(format_net, rewrite.layers))},
    }
