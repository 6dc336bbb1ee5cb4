"""Small case files for the tests of this room."""

import textwrap

import pytest

from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.spec.errors import InputError

ACCURACY = "scores: [[1, 2]]\nlabels: [1]\n"
HIT = "expect: {accuracy: 1}\n"
# The line of the first key after `id`, `why` and `clauses`.
BODY_LINE = 7


def text_of(body, suite="accuracy"):
    head = f"format: 1\nsuite: {suite}\ncases:\n  - id: a/b\n    why: A reason.\n"
    return f"{head}    clauses: [ACC-TIES]\n{textwrap.indent(textwrap.dedent(body), '    ')}"


def saved(folder, text, name="cases.yaml"):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def loaded(folder, body, suite="accuracy"):
    (case,) = load_cases([saved(folder, text_of(body, suite))])
    return case


def refusal(folder, text):
    path = saved(folder, text)
    with pytest.raises(InputError) as caught:
        load_cases([path])
    assert caught.value.path == path
    return caught.value
