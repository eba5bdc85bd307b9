"""The options and error handling that all commands share."""

import logging
import re

import pytest

from grader import __version__
from grader.cli import COMMANDS
from grader.cli.verbose import log_to_stderr
from tests.report.course import ROOT, build_command, run_cli, run_process


def test_version_imports_no_command_or_library():
    process = run_process(*build_command("--version"), PYTHONPROFILEIMPORTTIME="1")
    modules = {line.split("|")[-1].strip() for line in process.stderr.splitlines()}
    assert (process.returncode, process.stdout) == (0, f"playgrade {__version__}\n")
    assert {name for name in modules if name.startswith("grader.")} == {"grader.cli", "grader.errors"}
    assert not modules & {"logging", "msgspec", "rich", "yaml"}


def test_changelog_starts_with_the_current_version():
    assert re.findall(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[0] == __version__


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_every_command_offers_verbose(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        run_cli(*command, "--help")
    assert "--verbose" in capsys.readouterr().out


@pytest.mark.parametrize("arguments", [("schema", "--verbose"), ("--verbose", "schema")])
def test_verbose_logs_to_stderr_for_one_command_only(arguments, capsys):
    assert run_cli(*arguments) == 0
    verbose_output = capsys.readouterr()
    assert f"grader.cli: playgrade {__version__} on Python" in verbose_output.err
    assert run_cli("schema") == 0
    assert capsys.readouterr() == (verbose_output.out, "")


def test_verbose_escapes_control_characters_and_omits_other_libraries(capsys):
    with log_to_stderr():
        logging.getLogger("grader.sample").debug("output: %s", "Zoë\x1b[2J\nforged line\u202e")
        logging.getLogger("library").debug("unrelated")
    assert capsys.readouterr().err.partition("] ")[2] == "grader.sample: output: Zoë\\x1b[2J\\nforged line\\u202e\n"


def test_misspelled_command_gets_a_suggestion(capsys):
    assert run_cli("docter") == 2
    assert "`doctor`" in capsys.readouterr().err
