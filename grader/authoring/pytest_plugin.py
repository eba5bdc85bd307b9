"""pytest loads this in every run, so it holds only the options. The rest is imported when they are used."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("playgrade")
    group.addoption("--submission", type=Path, metavar="PATH", help="grade this file or folder: a test per criterion")
    group.addoption("--submission-seed", type=int, default=0, metavar="N", help="the seed of all chance (0)")
    group.addoption("--submission-no-sandbox", action="store_true", help="run the submission unconfined")


def pytest_configure(config: pytest.Config) -> None:
    if "--submission" in config.invocation_params.args:
        # pytest takes a separate value for a test path, and would load any configuration file in it.
        raise pytest.UsageError("Write --submission=PATH, with the `=`")
    if config.option.submission:
        from grader.authoring.pytest_items import GradingPlugin

        config.pluginmanager.register(GradingPlugin(config))
