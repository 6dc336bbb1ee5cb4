"""What `compare --format json` prints. Its keys are permanent."""

import math
from typing import Any

from caffe_conformance.compare.render import wording
from caffe_conformance.compare.result import Comparison
from caffe_conformance.compare.settings import effective_parameters
from caffe_conformance.compare.verdicts import Row, first_origin

FORMAT = 1


def comparison_document(comparison: Comparison) -> dict[str, Any]:
    model, failure = comparison.model, comparison.failure
    origin = first_origin(comparison.rows)
    return {
        "format": FORMAT,
        "file": str(model.check.path),
        "dialect": model.net.options.dialect.name,
        "against": comparison.port,
        "seed": model.seed,
        "seeded": list(model.seeded),
        "rtol": comparison.criteria.relative,
        "atol": comparison.criteria.absolute,
        "precision": comparison.criteria.precision,
        "tried": list(comparison.tried),
        "ok": comparison.ok,
        "conclusion": wording.conclusion(comparison),
        "outputs": list(comparison.outputs),
        "missing_outputs": list(comparison.missing_outputs),
        "unpaired_outputs": list(comparison.unpaired_outputs),
        "unexercised_outputs": {
            output: wording.weakness_text(why) for output, why in comparison.unexercised.items()
        },
        "first_divergence": origin and _divergence(comparison, origin),
        "layers": [_row(comparison, row) for row in comparison.rows],
        "not_in_port": wording.missing(comparison),
        "not_in_net": [*comparison.unmatched, *comparison.disproved],
        "failure": failure
        and {"status": failure.status, "message": failure.message, "stderr": failure.stderr_tail},
    }


def _divergence(comparison: Comparison, row: Row) -> dict[str, Any]:
    layer = wording.layer_of(comparison, row)
    span = layer.source.span_of("name") if layer.source else None
    return {
        **_row(comparison, row),
        "line": span and span.line,
        "parameters": effective_parameters(layer),
        "cause": wording.cause(comparison, row),
        "suspects": [comparison.model.net.layers[index].name for index in row.suspects],
    }


def _row(comparison: Comparison, row: Row) -> dict[str, Any]:
    layer, difference = wording.layer_of(comparison, row), row.difference
    errors = difference and difference.errors
    return {
        "layer": layer.name,
        "type": layer.type,
        "blob": wording.blob_of(comparison, row),
        "verdict": row.verdict,
        "shape": difference.expected_shape if difference else layer.top_shapes[row.write.top],
        "port_name": row.port_name,
        "port_shape": difference and difference.actual_shape,
        "max_absolute_error": errors and _number(errors.largest_absolute),
        "max_relative_error": errors and _number(errors.largest_relative),
        "relative_rms_error": errors and _number(errors.rms),
        "cosine_similarity": errors and errors.cosine,
    }


def _number(value: float) -> float | str:
    """JSON has no infinity."""
    return value if math.isfinite(value) else "inf"
