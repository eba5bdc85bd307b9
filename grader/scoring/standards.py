"""Judges the coding standards criterion, with ruff."""

import re
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

import msgspec

from grader.errors import GraderError
from grader.intake.submission import stage_files
from grader.results import CriterionResult, Remark, Verdict
from grader.scoring.levels import STANDARDS
from grader.spec.model import Standards

HEADER = "header"  # a rule of this module: no ruff rule accepts either a comment or a docstring
_SYNTAX = "syntax"
_MAX_REMARKS_PER_RULE = 10
_NOT_A_HEADER = re.compile(r"\s*$|#!|#.{0,40}coding[:=]|#\s*(?:noqa|(?:ruff|flake8|pylint|fmt|isort):)|#\W*$", re.I)


class _Location(msgspec.Struct):
    row: int


class _Diagnostic(msgspec.Struct):
    filename: str
    code: str | None
    message: str
    location: _Location


def build_standards_result(verdict: Verdict, reason: str, remarks: Sequence[Remark] = ()) -> CriterionResult:
    return CriterionResult(STANDARDS, verdict, reason, "Coding standards", 0.0, remarks=tuple(remarks))


def find_ruff_path() -> str:
    from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped]

    try:
        return str(find_ruff_bin())
    except FileNotFoundError:
        raise GraderError("ruff, which checks the coding standards, is not installed: pip install ruff") from None


def lint_sources(sources: Mapping[str, str], standards: Standards) -> list[Remark]:
    """Return every finding in `sources`, from one ruff call that ignores configuration files and `noqa`."""
    names = list(sources)
    remarks = [Remark(n, 1, standards.rules[HEADER], HEADER) for n in names if _lacks_header(sources[n], standards)]
    codes = sorted(standards.rules.keys() - {HEADER}, key=len, reverse=True)
    for diagnostic in _run_ruff(list(sources.values()), codes, standards.line_length) if names and codes else ():
        file, line = names[int(PurePosixPath(diagnostic.filename).stem[1:])], diagnostic.location.row
        if not diagnostic.code or not diagnostic.code[-1].isdigit():
            remarks.append(Remark(file, line, "Python cannot read this line.", _SYNTAX))
            continue
        code = next((code for code in codes if diagnostic.code.startswith(code)), diagnostic.code)
        identifier = re.search(r"`([\w.]{1,60})`", diagnostic.message) if code[0] in "NFA" or code == "E741" else None
        message = standards.rules.get(code, diagnostic.message)
        remarks.append(Remark(file, line, f"{message} ({identifier[1]})" if identifier else message, code))
    return sorted(remarks, key=lambda remark: (remark.file, remark.line, remark.rule))


def judge_standards(files: Sequence[str], remarks: Sequence[Remark], standards: Standards) -> CriterionResult:
    if others := [file for file in files if not file.endswith(".py")]:
        return build_standards_result("review", f"Only Python is checked for coding standards, so read {others[0]}.")
    kinds: dict[str, list[Remark]] = {}
    for remark in remarks:
        if remark.file in files:
            kinds.setdefault(remark.rule, []).append(remark)
    if _SYNTAX in kinds:
        return build_standards_result(
            "fail", "The code has a syntax error, so it cannot be checked.", kinds[_SYNTAX][:1]
        )
    if not kinds:
        return build_standards_result("pass", "The code meets every standard.")
    shown = sorted((r for kind in kinds.values() for r in kind[:_MAX_REMARKS_PER_RULE]), key=lambda r: (r.file, r.line))
    reason = f"{len(kinds)} kind{'s' * (len(kinds) > 1)} of finding, where up to {standards.allowed_kinds} may pass."
    if any(len(kind) > _MAX_REMARKS_PER_RULE for kind in kinds.values()):
        reason += f" The first {_MAX_REMARKS_PER_RULE} of each kind are shown."
    return build_standards_result("pass" if len(kinds) <= standards.allowed_kinds else "fail", reason, shown)


def _lacks_header(source: str, standards: Standards) -> bool:
    first = next((line.strip() for line in source.splitlines() if not _NOT_A_HEADER.match(line.strip())), "")
    return HEADER in standards.rules and not re.match(r"""#|[rRuU]?["']""", first)


def _run_ruff(sources: Sequence[str], codes: Sequence[str], line_length: int) -> list[_Diagnostic]:
    # Ruff allows a long line that ends in a pragma, so each pragma is disabled without changing its length.
    pragma = re.compile(r"(#[ \t]{0,9})(?=ruff|noqa|flake8|type:|pyright|pylint|isort|nosec)\w", re.IGNORECASE)
    files = {f"f{n}.py": pragma.sub(r"\1x", source).encode(errors="replace") for n, source in enumerate(sources)}
    options = ["--isolated", "--ignore-noqa", "--no-cache", "--exit-zero", "--output-format=json"]
    options += ["--target-version=py315", f"--line-length={line_length}", f"--select={','.join(codes)}"]
    try:
        with stage_files(files) as directory:
            command = [find_ruff_path(), "check", *options, *files]
            run = subprocess.run(
                command, cwd=directory, env={"RAYON_NUM_THREADS": "1"}, capture_output=True, timeout=60
            )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GraderError(f"ruff could not be run: {error}") from None
    if run.returncode:
        raise GraderError(f"ruff failed: {run.stderr.decode(errors='replace').strip()[:300]}")
    return msgspec.json.decode(run.stdout, type=list[_Diagnostic])
