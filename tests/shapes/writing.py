"""Short ways to write the small nets of these tests, and to read what the builder makes of them."""

from caffe_conformance.check.lint import lint
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.net.build import build_net
from caffe_conformance.spec.dialects import dialect_named
from caffe_conformance.spec.findings.finding import Severity
from caffe_conformance.spec.options import NetOptions


def layer(kind, wiring, settings="", name=None):
    """`wiring` is `bottom bottom > top`. The layer is named after its first top."""
    bottoms, tops = (side.split() for side in wiring.split(">"))
    blobs = [f'bottom: "{blob}"' for blob in bottoms] + [f'top: "{blob}"' for blob in tops]
    name = name or (tops[0] if tops and tops[0] not in bottoms else kind.lower())
    return f'layer {{ name: "{name}" type: "{kind}" {" ".join(blobs)} {settings} }}\n'


def given(name, *shape):
    return layer("Input", f"> {name}", f"input_param {{ shape {{ dim: {list(shape)} }} }}")


def constant(name, value, *shape):
    settings = f"shape {{ dim: {list(shape)} }} data_filler {{ value: {value} }}"
    return layer("DummyData", f"> {name}", f"dummy_data_param {{ {settings} }}")


def conv(wiring, settings, rest="", kind="Convolution"):
    return layer(kind, wiring, f"convolution_param {{ {settings} }} {rest}")


def pool(wiring, settings):
    return layer("Pooling", wiring, f"pooling_param {{ {settings} }}")


def dense(wiring, outputs, rest="", name=None):
    return layer(
        "InnerProduct", wiring, f"inner_product_param {{ num_output: {outputs} }} {rest}", name
    )


IMAGE = given("x", 2, 4, 8, 8)
SCORES = given("x", 4, 3) + given("t", 4)


def built(prototxt, dialect="caffe-1.0", **options):
    chosen = dialect_named(dialect)
    source = parse_net(prototxt, chosen)
    return lint(build_net(source, NetOptions(chosen, **options)), source)


def errors(net):
    return [finding for finding in net.findings if finding.code.severity is Severity.ERROR]


def warnings(net):
    return [finding for finding in net.findings if finding.code.severity is Severity.WARNING]


def tops(net):
    return {row.name: row.top_shapes for row in net.layers}


def words(finding):
    return f"{finding.message} {finding.help}"


def pointed_at(prototxt, finding):
    """The text from the start of the finding's span to the end of its line."""
    return prototxt.splitlines()[finding.span.line - 1][finding.span.column - 1 :]
