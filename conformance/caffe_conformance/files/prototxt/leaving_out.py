"""Running a net whose only foreign fields change nothing."""

from dataclasses import replace

from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.files.prototxt.inert import blanked
from caffe_conformance.files.source import InertField, NetSource
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes.files import FIELD_LEFT_OUT
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.text import counted


def runnable_text(source: NetSource) -> str:
    return blanked(source.text, (each.extent for each in source.inert_fields))


def without_inert_fields(source: NetSource, dialect: Dialect) -> NetSource:
    """The net with a warning for each kind of field that it lost. `inert_fields` lists them all."""
    if (text := runnable_text(source)) == source.text:
        return source
    kinds: dict[tuple[str, str], list[InertField]] = {}
    for each in source.inert_fields:
        kinds.setdefault((each.path.rpartition(".")[2], each.reason), []).append(each)
    plain = parse_net(text, dialect)
    warnings = (_left_out(name, fields) for (name, _), fields in kinds.items())
    return replace(plain, findings=(*plain.findings, *warnings), inert_fields=source.inert_fields)


def _left_out(name: str, fields: list[InertField]) -> Finding:
    more = f" and in {counted(len(fields) - 1, 'more place')}" if len(fields) > 1 else ""
    message = f"`{name}` is left out on line {fields[0].span.line}{more}: it {fields[0].reason}"
    advice = "stock Caffe refuses the file as it is written; `check` shows each place"
    return Finding(FIELD_LEFT_OUT, message, advice)
