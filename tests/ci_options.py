"""The pytest options with which .ci/run runs every test once, and allows no skip."""

from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")
    parser.addoption("--slow", action="store_true", help="also run the tests marked `slow`")
    parser.addoption("--save-passed", type=Path, metavar="FILE", help="list the passed tests here")
    parser.addoption("--omit-passed", type=Path, metavar="FILE", help="leave out the listed tests")


def pytest_configure(config):
    config.addinivalue_line("markers", "rerun_with_extras: checks more when an extra is installed")
    config.addinivalue_line("markers", "slow: takes over 10 seconds, and runs only with --slow")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not item.config.getoption("--slow"):
        pytest.skip("slow: run `make test ARGS=--slow`")


def pytest_collection_modifyitems(config, items):
    if path := config.getoption("--omit-passed"):
        passed = set(path.read_text().splitlines())
        items[:] = [
            item
            for item in items
            if item.nodeid not in passed or item.get_closest_marker("rerun_with_extras")
        ]


def pytest_sessionfinish(session):
    config = session.config
    if hasattr(config, "workerinput"):  # an xdist worker has seen only its own tests
        return
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if path := config.getoption("--save-passed"):
        path.write_text("".join(f"{each.nodeid}\n" for each in reporter.stats.get("passed", ())))
    if config.getoption("--no-skips") and reporter.stats.get("skipped"):
        reporter.write_line("\n--no-skips: a skipped test counts as a failure")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
