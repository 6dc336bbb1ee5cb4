"""Jobs that are shared between processes are each done once, and no fault is hidden."""

import os

import pytest

from caffe_conformance.harness.parallel import map_in_forks, map_on_cores


def test_every_job_is_done_once():
    with map_in_forks(lambda job: (job, os.getpid()), range(10), 3) as results:
        jobs, processes = zip(*results, strict=True)
    assert (sorted(jobs), len(set(processes))) == (list(range(10)), 3)


def test_a_fault_in_a_fork_is_raised_here():
    with pytest.raises(ZeroDivisionError), map_in_forks(lambda job: 1 / job, [1, 0], 2) as results:
        list(results)


def test_results_can_keep_their_order(monkeypatch):
    monkeypatch.setattr("caffe_conformance.harness.parallel.process_count", lambda _: 3)
    assert map_on_cores(str.upper, "abcdefg") == list("ABCDEFG")
