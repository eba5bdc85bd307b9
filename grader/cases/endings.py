"""`exit_code`, and what a crash or a resource limit means for a case."""

import re

from grader.cases.records import CaseRun, Mismatch

# A stack trace that the program caught and printed, in Python, Java or Node.js.
TRACEBACK_PATTERN = re.compile(r"Traceback \(most recent call last\):|^\s+at \S.*:\d+\)?$", re.MULTILINE)


def explain_by_ending(case_run: CaseRun, mismatch: Mismatch | None) -> Mismatch | None:
    """Return `mismatch`, with the crash or limit that ended the run as its reason."""
    ending, expectations = case_run.run.ending, case_run.case.expectations
    if not ending or ending.kind == "exited":
        return mismatch
    if mismatch and 0 < mismatch.turn_count < len(case_run.run.turns) - 1:  # an earlier step, whatever came after
        return mismatch
    needs_more_input = case_run.run.last.action == "end_input" and ending.kind == "crashed"
    if mismatch and mismatch.verdict == "review" and (needs_more_input or not any(e.says for e in expectations)):
        return mismatch
    # A crash after a correct result costs nothing, but the absence of output is no result.
    keys = {key for expect in expectations for key in expect.assertion_keys if key != "output" or expect.output}
    if not mismatch and ending.kind == "crashed" and keys - {"lacks"} and not keys & {"exit_code", "output"}:
        return None
    reason = "It asks for more input than the case has." if needs_more_input else ending.message
    reason = f"{mismatch.reason} {reason}" if mismatch and needs_more_input else reason
    return (mismatch or Mismatch(""))._replace(reason=reason, verdict="fail", depends_on_wording=False, turn_count=0)


def check_exit_code(case_run: CaseRun) -> Mismatch | None:
    expected, run = case_run.output.expect.exit_code, case_run.run
    if expected is None:
        return None
    description = "a status other than 0" if expected == "nonzero" else f"status {expected}"
    if not run.ending:
        return Mismatch("It should end here, but it asks for more.", "the end of the program", run.last.text.strip())
    if TRACEBACK_PATTERN.search(run.last.text):
        return Mismatch(
            f"It should exit with {description}, but it prints a traceback.", description, run.last.text.strip()
        )
    if run.ending.status == expected or (expected == "nonzero" and run.ending.status):
        return None
    reason = f"It should exit with {description}, but it exits with status {run.ending.status}."
    return Mismatch(reason, description, f"status {run.ending.status}")
