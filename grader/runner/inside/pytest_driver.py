"""Runs pytest under the grader's control: one call collects the tests, and one call runs each of them."""

import ast
import inspect
import os
import re
import shutil
import sys
import unittest
from contextlib import redirect_stderr, suppress
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, spec_from_file_location
from io import StringIO
from types import ModuleType
from typing import Any, NoReturn

import pytest
from _pytest.config import default_plugins

from . import calls

# No configuration, plugin or cache of the student's takes effect, and no file of theirs hides a library.
OPTIONS = ("-c", os.devnull, "--rootdir=.", "--confcutdir=.", "--disable-plugin-autoload", "--import-mode=append")
OUTPUT_OPTIONS = ("--capture=sys", "--tb=short", "--color=no", "--no-header", "-q")
DISABLED_PLUGINS = (
    "cacheprovider",
    "stepwise",
    "faulthandler",
    "pastebin",
    "junitxml",
    "doctest",
    "unraisableexception",
)
MAX_MESSAGE_LENGTH = 2000
DISABLING_DECORATOR = re.compile(r"^\s*@(?:unittest\.)?(?:skip|expectedFailure)\b", re.MULTILINE)

# This module is imported before the sandbox forks, so that runs share these imports.
for _name in ("unittest.mock", "pdb", *(f"_pytest.{name}" for name in default_plugins)):
    import_module(_name)


class Driver:
    """A pytest plugin, and the import finder that gives the supplied modules precedence over the student's."""

    def __init__(self, launch: dict[str, Any]) -> None:
        self.entry: str = os.path.basename(launch["entry"])
        self.node_ids: list[str] = launch["tests"]
        self.files: dict[str, str] = launch.get("files", {})
        self.directory = os.getcwd()
        self.phase = "starting"
        self.are_tutor_tests = False
        self.log = StringIO()  # pytest's own output
        self.items: list[pytest.Item] = []
        self.indexes: dict[str, int] = {}
        self.reports: list[pytest.TestReport | pytest.CollectReport] = []

    def collect_tests(self, aliases: list[str] | None = None) -> None:
        """Collect the tests. With `aliases`, they are the tutor's, and import the entry under one of these names."""
        self.are_tutor_tests = aliases is not None
        if aliases is not None:
            self._remove_student_configuration()
            self._copy_entry(aliases)
        sys.meta_path.insert(0, self)
        plugin_options = (f"-pno:{name}" for name in DISABLED_PLUGINS)
        sys.modules.setdefault("readline", ModuleType("readline"))  # pytest imports it, which would be slow
        with suppress(SystemExit), redirect_stderr(self.log):
            pytest.main([*OPTIONS, *OUTPUT_OPTIONS, *plugin_options, *self.node_ids], plugins=[self])

    def list_tests(self) -> dict[str, Any]:
        for report in (report for report in self.reports if not report.passed):
            return self._describe_error(_get_report_text(report), "error")
        if self.phase == "collecting":
            return {"error": "The program exits, or stops pytest, when it is imported."}
        if self.phase == "starting":
            log = self.log.getvalue().strip()
            # A conftest.py may import the student's module.
            return self._describe_error(log, "error") if "while loading conftest" in log else {"fault": log[-500:]}
        return {"node_ids": list(self.indexes)}

    def run_test(self, node_id: str) -> dict[str, str]:
        index, self.reports = self.indexes[node_id], []
        item, next_item = (*self.items[index : index + 2], None)[:2]
        assert item
        item.ihook.pytest_runtest_protocol(item=item, nextitem=next_item)
        failures = [report for report in self.reports if report.failed]
        failures = failures or [report for report in self.reports if report.skipped]
        has_run = any(report.when == "call" for report in self.reports)
        status = failures[0].outcome if failures else "passed" if has_run else "skipped"
        print(status)
        return {
            "status": status,
            **(self._describe_error(_get_report_text(failures[0]), "message") if failures else {}),
        }

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_test = name == "conftest" or any(node_id.startswith(f"{name}.py") for node_id in self.node_ids)
        if f"{name}.py" in self.files and not is_test:
            return spec_from_file_location(name, f"{self.directory}/{name}.py")
        return None

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        reporter: Any = config.pluginmanager.get_plugin("terminalreporter")
        reporter._tw._file = self.log
        sys.modules.pop("readline")

    def pytest_collectstart(self) -> None:
        self.phase = "collecting"
        # A test file may start its runner with no main guard.
        unittest.main = pytest.main = lambda *_, **__: 0  # type: ignore[assignment]

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.reports.append(report)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.reports.append(report)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> NoReturn:
        """Serve all further calls from within the session."""
        self.phase = "running"
        self.items = [item for item in session.items if not (_is_disabled(item) or self._is_imported_test(item))]
        self.indexes = {item.nodeid: index for index, item in enumerate(self.items)}
        self.serve_calls()

    def serve_calls(self) -> NoReturn:
        module = ModuleType("tests")
        vars(module).update(collect_tests=self.collect_tests, list_tests=self.list_tests, run_test=self.run_test)
        calls.serve(module, "")

    def _is_imported_test(self, item: pytest.Item) -> bool:
        """Whether it is the student's own test, which `from module import *` brought into one of the tutor's files."""
        path = os.path.normpath(item.location[0])
        return self.are_tutor_tests and os.path.exists(path) and not path.startswith("..") and path not in self.files

    def _describe_error(self, text: str, key: str) -> dict[str, str]:
        """Return the last exception message in `text` under `key`, with the module that it says is missing."""
        text = text.replace(f"{self.directory}/", "")
        last_error = re.findall(r"(?:^E(?: .*)?\n?)+", text, re.MULTILINE)[-1:]
        message = inspect.cleandoc("\n" + re.sub(r"(?m)^E", " ", last_error[0])) if last_error else text
        if "reading from stdin while output is captured" in message:
            message = 'The program asks for input. Start it only under `if __name__ == "__main__":`.'
        module = re.match(r"ModuleNotFoundError: No module named '(\w+)'", message)
        message = message.replace("Use -v to get more diff", "").strip()
        return {key: message[:MAX_MESSAGE_LENGTH], "missing_module": module[1] if module else ""}

    def _remove_student_configuration(self) -> None:
        directories = {"", *(os.path.dirname(name) for name in self.files)}
        for name in (os.path.join(each, name) for each in directories for name in ("conftest.py", "__init__.py")):
            if name not in self.files and name != self.entry:
                with suppress(OSError):
                    os.remove(name)

    def _copy_entry(self, aliases: list[str]) -> None:
        """Make the entry importable under each alias, or else as the one module of the tests that is missing."""
        sources = [source for name, source in self.files.items() if name.endswith(".py")]
        names = [name for name in aliases if any(re.search(rf"\b{name}\b", source) for source in sources)]
        imported = {name for source in sources for name in _find_imports(source)}
        supplied = {os.path.basename(name).removesuffix(".py") for name in self.files}
        missing = [name for name in imported - supplied - sys.stdlib_module_names if not find_spec(name)]
        if len(missing) == 1 and not imported & {*names, self.entry.removesuffix(".py")}:
            names += missing
        for name in (f"{name}.py" for name in names if name not in supplied):
            # Of several aliases that are imported together, each is a file of its own.
            if name != self.entry and not (os.path.exists(name) and len(imported.intersection(names)) > 1):
                shutil.copyfile(self.entry, name)


def _get_report_text(report: pytest.TestReport | pytest.CollectReport) -> str:
    return report.longrepr[2] if isinstance(report.longrepr, tuple) else report.longreprtext


def _find_imports(source: str) -> set[str]:
    nodes = list(ast.walk(ast.parse(source)))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    return {name.partition(".")[0] for name in names}


def _is_disabled(item: pytest.Item) -> bool:
    """Whether the test's author turned it off with no condition, so that no program could pass it."""
    # A module's marks are left out, since `from module import *` could have set them.
    marks = (mark for node, mark in item.iter_markers_with_node() if not isinstance(node, pytest.Module))
    if any(mark.name == "skip" or (mark.name == "xfail" and not mark.args) for mark in marks):
        return True
    for target in (getattr(item, "cls", None), getattr(item, "obj", None)):
        if getattr(target, "__unittest_skip__", False) or getattr(target, "__unittest_expecting_failure__", False):
            decorators = re.split(r"(?m)^\s*(?:def|class) ", inspect.getsource(target))[0]  # type: ignore[arg-type]
            if DISABLING_DECORATOR.search(decorators):
                return True
    return False


def serve_tests(launch: dict[str, Any]) -> NoReturn:
    Driver(launch).serve_calls()
