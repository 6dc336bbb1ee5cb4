"""Matrix products that are shared among threads of our own."""

import threading

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from caffe_conformance.inference.engine import products


@pytest.mark.parametrize(
    ("left", "right"), [((7, 5), (5, 2)), ((2, 5), (5, 7)), ((2, 4, 5), (3, 2, 5, 11))]
)
def test_a_shared_product_is_the_whole_product(monkeypatch, left, right):
    monkeypatch.setattr(products, "_LEAST_PRODUCTS_EACH", 1)
    monkeypatch.setattr(products._blas, "threads", [3])
    random, threads = np.random.default_rng(0), threading.active_count()
    a, b = (random.integers(-9, 9, shape).astype(np.float32) for shape in (left, right))
    np.testing.assert_array_equal(products.matmul(a, b), a @ b, strict=True)
    assert threading.active_count() == threads


def test_blas_gets_its_threads_back_after_the_last_borrower():
    def allowed():
        return [each.get_num_threads() for each in products._libraries()]

    with threadpool_limits(2, "blas"):
        before = threadpool_info()
        with products.one_blas_thread():
            with products.one_blas_thread():
                pass
            assert set(allowed()) <= {1}
        assert threadpool_info() == before
