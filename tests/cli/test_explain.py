"""`grade explain`, on the example model of the docs."""

import pytest

from tests.report.course import ROOT, run_cli

EXAMPLE = ("--specs", ROOT / "docs/examples/specs", "--problem", "odd_even")
SOLUTION = ROOT / "docs/examples/reference/games/odd_even/right.py"


def test_prompts_draws_fields_and_verdicts_are_listed(capsys):
    assert run_cli("explain", SOLUTION, *EXAMPLE) == 0
    output = capsys.readouterr().out
    for text in ("'Your stake:': stake", "quits on 'n'", "first_die: randint() at right.py:12", "match: 'Coins: "):
        assert text in output
    assert "unbound" not in output
    assert output.count("It was right") == 5


def test_unbound_field_has_its_cause_and_the_screen(tmp_path, capsys):
    (path := tmp_path / "main.py").write_text(SOLUTION.read_text().replace('"Coins:", coins', "'[bold]Next'"))
    assert run_cli("explain", path, *EXAMPLE) == 0
    output = capsys.readouterr().out
    assert "coins: unbound: nothing follows its value" in output
    assert "[bold]Next" in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((SOLUTION, "--problem", "chess"), "there is no problem 'chess'"),
        ((SOLUTION, "--problem", "fizzbuzz"), "has no rules model"),
        (("missing.py", "--problem", "rps"), "missing.py: not a file"),
    ],
)
def test_bad_argument_is_named(arguments, message, capsys):
    assert run_cli("explain", *arguments) == 2
    assert message in capsys.readouterr().err
