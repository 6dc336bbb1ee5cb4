"""The formats of `test`: Caffe's own lines and then what Caffe does not tell, or JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from caffe_conformance.scoring.accuracy.model import Evaluation, Figure
from caffe_conformance.scoring.accuracy.render import (
    aligned_table,
    coverage,
    figure_document,
    six_digits,
)
from caffe_conformance.scoring.detection import render as detection
from caffe_conformance.scoring.detection.port import DetectorPortResult
from caffe_conformance.scoring.port_batches import Doubt, limit_verdict, share_text
from caffe_conformance.scoring.testnet.result import ChangedSample, NetResult, PortResult
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import counted, encodable, printable
from caffe_conformance.spec.warning_log import with_warnings

_MOST_CHANGES_SHOWN = 10
_HEADERS = ["accuracy", "hits", "count", "tie range"]
_JSON_FORMAT = 1


def render_terminal(results: Sequence[NetResult]) -> str:
    sections = []
    for index, result in enumerate(results):
        sections += [f"Test net #{index}"] if len(results) > 1 else []
        sections += filter(None, _sections(result))
    return "\n\n".join(sections)


def _sections(result: NetResult) -> Iterator[str]:
    means = ((name, mean) for name, own in result.means.items() for mean in own.tolist())
    lines = [printable(f"{name} = {six_digits(mean)}") for name, mean in means]
    yield "\n".join([*lines, *map(detection.mean_line, result.detections)])
    yield "\n".join(
        printable(f"{each.path}: {coverage(each.feed.batch_size, result.iterations, each.size)}")
        for each in result.data
    )
    rows = [
        _row(f"{head.scores} top-{figure.top_k}", evaluation, figure)
        for head, evaluation in result.exact.items()
        for figure in evaluation.figures
    ]
    if isinstance(port := result.port, PortResult):
        rows += [_row(f"port top-{each.top_k}", port.port, each) for each in port.port.figures]
    yield aligned_table(["each sample once", *_HEADERS], rows) if rows else ""
    for each in result.detections:
        yield from detection.class_sections(
            each, port if isinstance(port, DetectorPortResult) else None
        )
    if port:
        yield from _port(port) if isinstance(port, PortResult) else detection.port_sections(port)
    yield "\n".join(printable(f"warning: {warning.message}") for warning in result.warnings)


def _row(name: str, evaluation: Evaluation, figure: Figure) -> list[str]:
    count, hits = evaluation.count, figure.hits_by_rule.values()
    ties = "no ties"
    if figure.tied:
        ties = f"{six_digits(min(hits) / count)} to {six_digits(max(hits) / count)}"
    accuracy = six_digits(figure.caffe.accuracy)
    return [printable(name), accuracy, f"{figure.hits:,}", f"{count:,}", ties]


def _port(port: PortResult) -> Iterator[str]:
    count = port.caffe.count
    agreed = count - port.changed
    lines = [
        printable(f"The port is {port.label}."),
        f"Its top class is Caffe's for {agreed:,} of {counted(count, 'sample')} "
        f"({10_000 * agreed // count / 100:.2f}%).",
    ]
    if port.changed:
        lines.append(
            f"Of the {port.changed:,} that changed, {port.became_wrong:,} became wrong "
            f"and {port.became_right:,} became right."
        )
    if port.with_nan:
        lines.append(f"Its scores hold NaN for {port.with_nan:,}, which count as misses.")
    yield "\n".join(lines)
    shown = [_change(change) for change in port.changes[:_MOST_CHANGES_SHOWN]]
    if shown:
        more = port.changed - len(shown)
        table = aligned_table(["sample", "label", "Caffe", "port"], shown)
        yield f"{table}\n... and {more:,} more" if more else table
    yield conclusion(port)


def conclusion(port: PortResult) -> str:
    count = port.caffe.count
    if port.doubt is Doubt.ONE_SAMPLE:
        return (
            f"No verdict: the port loses one sample of {count:,}, which is "
            f"{share_text(port.drop)}. Test on 100 samples or more, or give {option('--max-drop')}."
        )
    if port.doubt is Doubt.CHANCE:
        return (
            f"No verdict: Caffe gets {port.caffe_top_1:,} of {count:,} right, and always giving "
            f"the commonest label gets {port.commonest:,}, so accuracy cannot show a wrong port. "
            "Check the labels, the weights and the mean, or use `compare`."
        )
    return limit_verdict("accuracy", port.drop, port.max_drop)


def _change(change: ChangedSample) -> list[str]:
    position = "" if change.position is None else f", position {change.position}"
    classes = (change.label, change.caffe, change.port)
    return [printable(change.place + position), *("NaN" if n is None else str(n) for n in classes)]


def render_json(results: Sequence[NetResult], *, is_solver: bool) -> str:
    """For a solver, the top level describes its first test net, and `nets` has them all.

    A figure that is NaN or infinite becomes null.
    """
    nets = [_net_document(result) for result in results]
    document = {"format": _JSON_FORMAT, **nets[0], **({"nets": nets} if is_solver else {})}
    return msgspec.json.format(msgspec.json.encode(with_warnings(document))).decode()


def _net_document(result: NetResult) -> dict[str, Any]:
    detections = list(map(detection.detection_document, result.detections))
    return {
        "file": encodable(str(result.model.check.path)),
        "dialect": result.model.net.options.dialect.name,
        "iterations": result.iterations,
        "outputs": {name: means.tolist() for name, means in result.means.items()},
        "data": [
            {
                "layer": each.layer.name,
                "source": encodable(str(each.path)),
                "samples": each.size,
                "batch_size": each.feed.batch_size,
            }
            for each in result.data
        ],
        "exact": [
            {"scores": head.scores, "labels": head.labels, **figure}
            for head, evaluation in result.exact.items()
            for figure in _figures_document(evaluation)
        ],
        "renumberings": {
            head.scores: each.renumbering for head, each in result.exact.items() if each.renumbering
        },
        "detection": next(iter(detections), None),
        **({"detections": detections} if detections[1:] else {}),
        "port": result.port and _port_document(result.port),
        "warnings": result.warnings,
    }


def _figures_document(evaluation: Evaluation) -> list[dict[str, Any]]:
    documents = (figure_document(evaluation, figure) for figure in evaluation.figures)
    unused = ("per_class", "caffe_test")
    return [{key: each[key] for key in each if key not in unused} for each in documents]


def _port_document(port: PortResult | DetectorPortResult) -> dict[str, Any]:
    if isinstance(port, DetectorPortResult):
        return detection.port_document(port)
    return {
        "name": encodable(port.label),
        "scores": port.head.scores,
        "exact": _figures_document(port.port),
        "drop": float(port.drop),
        "max_drop": float(port.max_drop),
        "ok": port.ok,
        "conclusion": conclusion(port),
        "top_1_agreement": 1 - port.changed / port.caffe.count,
        "changed": port.changed,
        "became_wrong": port.became_wrong,
        "became_right": port.became_right,
        "with_nan": port.with_nan,
        "changes": port.changes,
    }
