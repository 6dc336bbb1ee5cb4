"""The pytest options with which .ci/run runs every test once, and allows no skip."""

from pathlib import Path

import pytest

# A test with one of these markers runs only with the option of the same name.
ON_REQUEST = {
    "slow": "takes over 10 seconds",
    "published": "compares reports/ with the library, which only `make compatibility` can mend",
}
# No registry ships this tool, so --no-skips lets the tests with this marker skip.
MAY_SKIP = "needs_caffe2ncnn"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")
    for marker in ON_REQUEST:
        parser.addoption(f"--{marker}", action="store_true", help=f"also run the {marker} tests")
    parser.addoption("--save-passed", type=Path, metavar="FILE", help="list the passed tests here")
    parser.addoption("--omit-passed", type=Path, metavar="FILE", help="leave out the listed tests")


def pytest_configure(config):
    config.addinivalue_line("markers", "rerun_with_extras: checks more when an extra is installed")
    config.addinivalue_line("markers", f"{MAY_SKIP}: skips unless caffe2ncnn is on the PATH")
    for marker, meaning in ON_REQUEST.items():
        config.addinivalue_line("markers", f"{marker}: {meaning}; runs only with --{marker}")


def pytest_runtest_setup(item):
    for marker in ON_REQUEST:
        if item.get_closest_marker(marker) and not item.config.getoption(f"--{marker}"):
            pytest.skip(f"{marker}: run `make test ARGS=--{marker}`")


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
    skipped = [
        each
        for each in reporter.stats.get("skipped", ())
        if each.when == "collect" or MAY_SKIP not in each.keywords  # a whole file has no keywords
    ]
    if config.getoption("--no-skips") and skipped:
        reporter.write_line("\n--no-skips: a skipped test counts as a failure")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
