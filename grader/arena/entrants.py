"""Finds the entry file in each student's submission."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from grader.arena.contest import Contest, Entrant
from grader.arena.entry import parse_source
from grader.arena.game import NoStrategy
from grader.errors import InputError
from grader.intake import SubmissionFiles, find_students
from grader.intake.discovery import AmbiguousLayoutError, Layout
from grader.intake.matching import Matcher
from grader.intake.programs import find_programs, is_program_name
from grader.runner.submission import decode_source


def find_entrants(
    contest: Contest, paths: Sequence[Path], layout: Layout | None, report_progress: Callable[[str], None]
) -> tuple[list[Entrant], list[str]]:
    """Return the entrants, named by student id, and a note for each student with no entry or several."""
    entrants, notes = [], []
    # A contest needs several players, so a single directory of strategy files is treated as a cohort.
    if not layout and len(paths) == 1:
        try:
            first, *others = find_students(paths, [contest.assignment])
            layout = "cohort" if not others and len(_rank_candidate_files(contest, first.read_files())) > 1 else None
        except AmbiguousLayoutError:
            layout = "cohort"
    for student in find_students(paths, [contest.assignment], layout=layout, say=report_progress):
        submission = student.read_files()
        files = _find_entry_files(contest, submission)
        if not files:
            notes.append(f"{student.id} is not entered: {submission.refused or 'no file of theirs holds a strategy'}.")
            continue
        if len(files) > 1:
            notes.append(f"{student.id} plays {files[0]}, not {', '.join(files[1:])}.")
        entrants.append(Entrant(student.id, submission.files, files[0]))
    return entrants, notes


def read_entrant(contest: Contest, path_argument: str) -> Entrant:
    """Read an entrant from a file or directory. `file.py:name` selects one function of the file."""
    path, function = Path(path_argument), ""
    if not path.exists() and path_argument.rpartition(":")[2].isidentifier() and ":" in path_argument:
        path, function = Path(path_argument.rpartition(":")[0]), path_argument.rpartition(":")[2]
    (student,) = find_students([path], [contest.assignment], layout="student")
    submission = student.read_files()
    if not (files := _find_entry_files(contest, submission)):
        raise InputError(f"{path}: {submission.refused or 'holds no strategy'}")
    return Entrant(function or student.id, submission.files, files[0], function)


def add_house_players(entrants: Sequence[Entrant], house: Iterable[Entrant]) -> list[Entrant]:
    """Return `house` and `entrants` together. On a name clash, the student's name gets a numeric suffix."""
    all_entrants = [*(replace(player, house=True) for player in house), *entrants]
    seen: Counter[str] = Counter()
    for index, entrant in sorted(enumerate(all_entrants), key=lambda item: bool(item[1].files)):
        seen[entrant.name] += 1
        if seen[entrant.name] > 1:
            all_entrants[index] = replace(entrant, name=f"{entrant.name} ({seen[entrant.name]})")
    return all_entrants


def _find_entry_files(contest: Contest, submission: SubmissionFiles) -> list[str]:
    """Return the best-ranked entry files. Unplayable files and helper modules are used only as a last resort."""
    if submission.entry:
        return [submission.entry] if submission.entry in submission.files and is_program_name(submission.entry) else []
    ranked = _rank_candidate_files(contest, submission)
    return [rank[-1] for rank in ranked if rank[:2] == ranked[0][:2]]


def _rank_candidate_files(contest: Contest, submission: SubmissionFiles) -> list[tuple[bool, bool, bool, int, str]]:
    """Return the files whose name or content suggests an entry, as sorted tuples of sort keys and path."""
    slot, matcher = (contest.assignment.id, contest.problem.id), Matcher([contest.assignment])
    ranked = []
    for source in find_programs(submission.files):
        match = matcher.match_source(source)
        has_strategy = False
        with suppress(NoStrategy, SyntaxError):
            has_strategy = bool(contest.game.shape_of(parse_source(decode_source(submission.files[source.path])), ""))
        if match.named or match.evident or (has_strategy and match.clues):
            ranked.append((not has_strategy, source.is_helper, not match.named, -match.clues.get(slot, 0), source.path))
    return sorted(ranked)
