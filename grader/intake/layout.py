"""Decides whether a directory or zip that is not an LMS download holds one student or several."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePosixPath

from grader.intake.matching import Matcher, ProblemKey
from grader.intake.names import list_problem_names, normalize_name, split_words, strip_question_number
from grader.intake.programs import Files, find_programs, get_archive_stem, is_program_name
from grader.spec.model import Assignment

_PROJECT_DIRECTORIES = {"src", "source", "code", "app", "lib"}
_AUXILIARY_DIRECTORIES = {"data", "docs", "test", "tests", "bin", "out", "build", "assets", "resources", "env", "venv"}
# Words in file and directory names that describe a version or a piece of coursework, not a person.
_GENERIC_WORDS = frozenset(
    """
    advanced alt alternative and answer answers assignment attempt attempts backup base basic better bonus broken
    challenge class classes cli code complete computer console copy corrected draft earlier easy ex exercise ext
    extended extension extensions extra final first fixed full function functions game games gui hard homework hw
    improved lab latest lesson loop main mode module multi multiplayer multiple my new normal of old one only oop
    original other part player players practice prob problem program programs project py python q qn question
    recursive redo revised scratch second short simple single singleplayer solo solution solutions task temp test
    testing tests the third three try two untitled updated upload v variant ver version week with without work working
    """.split()  # noqa: SIM905
)
_MAX_VERSION_COUNT = 6  # more programs than this for one problem are unlikely to be one student's drafts
_MAX_NAME_WORDS = 20


class LayoutDetector:
    def __init__(self, assignments: Sequence[Assignment]) -> None:
        names = (name for a in assignments for p in a.problems for name in (a.id, a.title, *list_problem_names(p)))
        self.problem_names = {strip_question_number(name) for name in names} | _PROJECT_DIRECTORIES
        self._matcher = Matcher(assignments)

    def is_cohort(self, paths: Collection[str]) -> bool:
        """Return whether the top level of `paths` is students' directories or archives, with no program among them."""
        files = [path for path in paths if "/" not in path]
        directories = {path.partition("/")[0] for path in paths if "/" in path}
        archives = {stem for name in files if (stem := get_archive_stem(name))}
        if any(map(is_program_name, files)) or (not directories and len(archives) <= 1):
            return False
        names = [name for name in directories | archives if normalize_name(name) not in _AUXILIARY_DIRECTORIES]
        problem_count = sum(map(self._is_problem_name, names))
        return 2 * problem_count < len(names) and any(map(self.find_owner, names))

    def names_problem(self, name: str, *, accepts_number: bool = False) -> bool:
        """Return whether `name` contains a problem's name or, with `accepts_number`, a problem's number."""
        path = f"{name}.py"
        return bool(self._matcher.match_name(path) or (accepts_number and self._matcher.match_number(path)))

    def find_owner(self, name: str) -> str:
        """Return the words of `name` that can identify a person: `ann_lee` for `ann_lee_adder_v2`."""
        words = list(split_words(name)[:_MAX_NAME_WORDS])
        if not words or all(word.isdecimal() for word in words):
            return name
        if normalize_name(name) in _AUXILIARY_DIRECTORIES:
            return ""
        for length in range(len(words), 0, -1):
            for start in range(len(words) - length + 1):
                run = words[start : start + length]
                if all(run) and "".join(run) in self.problem_names:
                    words[start : start + length] = [""] * length
        words = [word for word in words if word and word not in _GENERIC_WORDS]
        is_version_number = all(word.isdecimal() and len(word) <= 2 for word in words)
        return "" if is_version_number else "_".join(words)

    def find_conflicts(self, files: Files, *, known_problems_only: bool = False) -> list[str]:
        """Return programs in `files` that appear to belong to different students, or an empty list.

        With `known_problems_only`, programs that cannot be attributed to a problem are not considered.
        """
        programs = [source for source in find_programs(files) if not source.is_helper and source.text.strip()]
        root = posixpath.commonpath([posixpath.dirname(source.path) for source in programs] or [""])
        by_problem: dict[ProblemKey | None, list[str]] = defaultdict(list)  # paths are relative to `root`
        for source in programs:
            match = self._matcher.match_source(source)
            key = next(filter(None, (*match.named, match.evident, *match.numbered)), None)
            by_problem[key].append(source.path.removeprefix(f"{root}/"))
        unattributed = by_problem.pop(None, [])
        groups = list(by_problem.values())
        if not known_problems_only:
            paths = [path for group in groups for path in group]
            if len(unattributed) > sum(not self._find_path_owner(path) for path in paths):
                groups.append(unattributed)
            # Directories named for neither a problem nor a version, whichever problems they answer.
            groups.append([p for p in paths + unattributed if "/" in p and self.find_owner(p.partition("/")[0])])
        for group in groups:
            owned = self.select_by_owner(group)
            conflicts = group if not owned and len(group) > _MAX_VERSION_COUNT else owned
            if len(conflicts) > 1:
                return [posixpath.join(root, path) for path in conflicts]
        return []

    def select_by_owner(self, paths: Iterable[str]) -> list[str]:
        """Return one of `paths` for each distinct owner."""
        return [path for owner, path in {self._find_path_owner(path): path for path in paths}.items() if owner]

    def _find_path_owner(self, path: str) -> str:
        names = (*PurePosixPath(path).parent.parts, PurePosixPath(path).stem)
        owners = (self.find_owner(name) for name in names)
        return next((owner for owner in owners if len(owner.encode()) > 1), "")  # `a` and `1` number the parts

    def _is_problem_name(self, name: str) -> bool:
        key = strip_question_number(name)
        return key in self.problem_names if key else bool(normalize_name(name))
