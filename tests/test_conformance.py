"""Every case on every built-in backend, with the case's id as the test's."""

from caffe_conformance.testing import conformance_test

test_reference = conformance_test("reference", strict=True)
test_vectorized = conformance_test("vectorized", strict=True)
test_cython = conformance_test("cython", strict=True)
