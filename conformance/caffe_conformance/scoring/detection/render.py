"""A detector's figures and its port's verdict, as text and for the JSON of `test`."""

from collections.abc import Iterator
from typing import Any

from caffe_conformance.scoring.accuracy.render import aligned_table, six_digits
from caffe_conformance.scoring.detection.average_precision import AP_VERSIONS, DetectionScore
from caffe_conformance.scoring.detection.heads import DetectionResult
from caffe_conformance.scoring.detection.port import DetectorPortResult
from caffe_conformance.scoring.port_batches import Doubt, limit_verdict
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import counted, encodable, listed, printable


def mean_line(result: DetectionResult) -> str:
    return printable(f"{result.head.name} = {_mean(result.score, result.version)}")


def class_sections(result: DetectionResult, port: DetectorPortResult | None) -> Iterator[str]:
    """Beside a port, the table is of each picture once, as the port is scored."""
    head, version = result.head, result.version
    is_beside = port is not None and port.head is head
    scores = [port.caffe, port.port] if port and is_beside else [result.score]
    rows = [
        [
            printable(f"{label} {head.class_names.get(label, '')}".strip()),
            *(f"{count:,}" for count in (own.objects, own.found, own.detections)),
            *(six_digits(each.classes[label].average_precision[version]) for each in scores),
        ]
        for label, own in scores[0].classes.items()
    ]
    rows.append(["mean", "", "", "", *(_mean(each, version) for each in scores)])
    headers = ["class", "objects", "found", "detections", "average precision"]
    yield aligned_table(headers + ["port"] * is_beside, rows)
    difficult = "counted" if head.settings.evaluate_difficult_gt else "left out"
    others = [f"{name} gives {_mean(scores[0], name)}" for name in AP_VERSIONS if name != version]
    lines = [
        f"A match needs an overlap of {head.settings.overlap_threshold:g}, "
        f"and difficult objects are {difficult}."
    ]
    if scores[0].mean(version) is not None:
        lines.append(f"The version of average precision is {version}; {listed(others)}.")
    if result.exact and result.exact != result.score:
        lines.append(
            "With each picture counted once and measured at its own size, "
            f"the mean is {_mean(result.exact, version)}."
        )
    yield "\n".join(lines)


def _mean(score: DetectionScore, version: str) -> str:
    return "none" if (mean := score.mean(version)) is None else six_digits(mean)


def port_sections(port: DetectorPortResult) -> Iterator[str]:
    found = [sum(own.found for own in each.classes.values()) for each in (port.port, port.caffe)]
    lines = [
        printable(f"The port is {port.label}."),
        f"It finds {found[0]:,} of {counted(port.caffe.objects, 'object')}, "
        f"and Caffe finds {found[1]:,}.",
    ]
    if port.stops_early:
        lines.insert(1, "It ends before DetectionOutput, so Caffe's layer decoded its boxes.")
    if port.invalid:
        lines.append(
            f"Left out are {counted(port.invalid, 'row')} of its own, with NaN, an infinity, "
            "or the number of no picture or class."
        )
    yield "\n".join(lines)
    yield conclusion(port)


def conclusion(port: DetectorPortResult) -> str:
    if port.doubt is Doubt.ONE_SAMPLE:
        return (
            f"No verdict: the port loses one object of {port.caffe.objects:,}, which is more than "
            f"a point. Test on 100 objects or more, or give {option('--max-drop')}."
        )
    if port.doubt is Doubt.CHANCE:
        return (
            f"No verdict: Caffe's mean is only {port.caffe.mean_with_objects(port.version):g}, so "
            "a port that found nothing would pass. Check the class names, the weights, the mean "
            "and the scale, or use `compare`."
        )
    figure = "mean average precision"
    if len(port.caffe.with_objects) < len(port.caffe.classes):
        figure += " over the classes that have objects"
    return limit_verdict(figure, port.drop, port.max_drop)


def detection_document(result: DetectionResult) -> dict[str, Any]:
    head = result.head
    return {
        "output": head.name,
        "ap_version": result.version,
        "overlap_threshold": float(f"{head.settings.overlap_threshold:g}"),
        "evaluate_difficult": head.settings.evaluate_difficult_gt,
        "class_names": dict(sorted(head.class_names.items())),
        **_score_document(result.score, result.version),
        "exact": result.exact and _score_document(result.exact, result.version),
    }


def _score_document(score: DetectionScore, version: str) -> dict[str, Any]:
    classes = score.classes.items()
    return {
        "map": score.mean(version),
        "per_class": {n: each.average_precision[version] for n, each in classes if each.detections},
        "map_by_version": {name: score.mean(name) for name in AP_VERSIONS},
        "counts": {
            label: {"objects": each.objects, "found": each.found, "detections": each.detections}
            for label, each in classes
        },
    }


def port_document(port: DetectorPortResult) -> dict[str, Any]:
    return {
        "name": encodable(port.label),
        "scores": port.head.detections,
        "detection": _score_document(port.port, port.version),
        "drop": float(port.drop),
        "max_drop": float(port.max_drop),
        "ok": port.ok,
        "conclusion": conclusion(port),
        "ends_before_detections": port.stops_early,
        "invalid_rows": port.invalid,
    }
