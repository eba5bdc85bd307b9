"""Marks whole modules of end-to-end tests as `slow`. A single test elsewhere carries its own mark."""

from fnmatch import fnmatch
from pathlib import Path

import pytest

TESTS_DIRECTORY = Path(__file__).parent
SLOW_MODULE_PATTERNS = [
    # These grade many sample programs.
    "*/test_grading_run.py",
    "authoring/test_new.py",
    "authoring/test_references.py",
    "authoring/test_validate.py",
    "cohort/test_grading.py",
    "cohort/test_matching.py",
    "cohort/test_overrides.py",
    "cli/test_grade.py",
    "cases/test_wrong_programs.py",
    "fairness/*",
    "specs/*",
    # These play thousands of games.
    "arena/test_fair_play.py",
    "arena/test_judging.py",
    "arena/test_rates.py",
    "arena/test_tournament.py",
    # These start a browser, a server, a compiler, pip or pytest.
    "*/test_browser.py",
    "*/test_stress.py",
    "arena/test_web.py",
    "authoring/test_pytest_plugin.py",
    "cohort/test_cluster.py",
    "packaging/*",
    "report/test_pages.py",
    "runner/test_languages.py",
]


def pytest_itemcollected(item):
    module_path = item.path.relative_to(TESTS_DIRECTORY).as_posix()
    if any(fnmatch(module_path, pattern) for pattern in SLOW_MODULE_PATTERNS):
        item.add_marker(pytest.mark.slow)
