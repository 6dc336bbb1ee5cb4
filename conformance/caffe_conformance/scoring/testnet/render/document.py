"""A test run as a JSON document. A figure that is NaN or infinite becomes null."""

from collections.abc import Sequence
from typing import Any

import msgspec

from caffe_conformance.scoring.accuracy.model import Evaluation
from caffe_conformance.scoring.accuracy.render.document import figure_document
from caffe_conformance.scoring.testnet.render.terminal import conclusion
from caffe_conformance.scoring.testnet.result import NetResult, PortResult
from caffe_conformance.spec.text import encodable
from caffe_conformance.spec.warning_log import with_warnings

_FORMAT = 1


def render_json(results: Sequence[NetResult], *, is_solver: bool) -> str:
    """For a solver, the top level describes its first test net, and `nets` has them all."""
    nets = [_net(result) for result in results]
    document = {"format": _FORMAT, **nets[0], **({"nets": nets} if is_solver else {})}
    return msgspec.json.format(msgspec.json.encode(with_warnings(document))).decode()


def _net(result: NetResult) -> dict[str, Any]:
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
            for figure in _figures(evaluation)
        ],
        "port": result.port and _port(result.port),
        "warnings": result.warnings,
    }


def _figures(evaluation: Evaluation) -> list[dict[str, Any]]:
    documents = (figure_document(evaluation, figure) for figure in evaluation.figures)
    unused = ("per_class", "caffe_test")
    return [{key: each[key] for key in each if key not in unused} for each in documents]


def _port(port: PortResult) -> dict[str, Any]:
    return {
        "name": encodable(port.label),
        "scores": port.head.scores,
        "exact": _figures(port.port),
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
