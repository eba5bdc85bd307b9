"""The typed form of the YAML that tutors write."""

import re
from datetime import date, datetime
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal, dataclass_transform

from msgspec import UNSET, Meta, Struct, field

# Maps a concept, such as `quit`, to the words and phrases that mean it.
Words = dict[str, tuple[str, ...]]
Percent = Annotated[float, Meta(ge=0, le=100)]
Tolerance = Annotated[float, Meta(ge=0)]
# The only type for which quotes matter: 12 is a number, and "12" is a string.
PythonValue = Annotated[Any, Meta(description="A Python value. Put text in quotes if it could be read as another.")]

END_OF_INPUT = "<eof>"  # an input line that stands for Ctrl-D


@dataclass_transform(frozen_default=True)  # tells type checkers what msgspec does: subclasses stay frozen
class Model(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """The base of all spec types. An unknown key is an error."""

    loader_fields: ClassVar[tuple[str, ...]] = ()  # set by the loader, and not allowed in YAML


class Limits(Model):
    """The resource limits of one run."""

    cpu_seconds: Annotated[float, Meta(gt=0, le=600)] = 1.0
    memory_mb: Annotated[int, Meta(ge=32, le=65_536)] = 256
    output_kb: Annotated[int, Meta(ge=1, le=65_536)] = 256
    disk_mb: Annotated[int, Meta(ge=1, le=65_536)] = 8


class Expect(Model):
    """Assertions on a run, a step or an output file. All must hold."""

    contains: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    numbers: dict[str, Decimal] = {}  # by name
    sequence: tuple[Decimal, ...] = ()
    says: str = ""  # a concept; those that other cases expect must not be declared
    lines: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    grid: str = ""
    files: dict[str, Expect | str] = {}  # output files
    returns: PythonValue = UNSET
    raises: str = ""  # an exception class
    output: str | None = None
    matches: tuple[str, ...] = ()  # regular expressions
    exit_code: Annotated[int, Meta(ge=0, le=255)] | Literal["nonzero"] | None = None

    tolerance: Tolerance | None = None
    decimals: Annotated[int, Meta(ge=0, le=20)] | None = None
    any_order: bool = False
    exact: bool = False

    @property
    def assertion_keys(self) -> set[str]:
        """The keys that are set, without the modifiers."""
        keys = ("contains", "lacks", "numbers", "sequence", "says", "lines", "table", "files", "raises", "matches")
        is_set = {
            "grid": self.grid.strip(),
            "returns": self.returns is not UNSET,
            "output": self.output is not None,
            "exit_code": self.exit_code is not None,
        }
        return {key for key in keys if getattr(self, key)} | {key for key, value in is_set.items() if value}


class Step(Model):
    """One exchange of a dialogue. `expect` applies to the output up to the next step."""

    input: tuple[str, ...] = ()
    answers: dict[str, tuple[str, ...]] = {}
    call: str | tuple[str, ...] = ""
    expect: Expect | None = None

    @property
    def statements(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.call,) if isinstance(self.call, str) else self.call))


class RandomValues(Model):
    """The results of the program's draws from one population, in order."""

    draws: tuple[str, ...]
    population: tuple[str, ...] = field(name="from")  # the values, or one range such as 1..6

    @property
    def choices(self) -> range | tuple[str, ...]:
        bounds = re.fullmatch(r"(-?\d{1,15}) ?\.\. ?(-?\d{1,15})", "\n".join(self.population))
        return range(int(bounds[1]), int(bounds[2]) + 1) if bounds else self.population

    def find_index(self, value: str) -> int | None:
        """Return the index of `value` in the population, or None if it is not a member."""
        choices = self.choices
        if isinstance(choices, range):
            return choices.index(int(value)) if re.fullmatch(r"-?\d{1,15}", value) and int(value) in choices else None
        return choices.index(value) if value in choices else None


class Generate(Model):
    """Makes its case a pattern for `count` cases, whose expected results are recorded from the reference."""

    keep: tuple[str, ...]  # names of numbers, or lines, output, says, returns, files
    count: Annotated[int, Meta(ge=1, le=1000)] = 10


class Case(Model):
    """The order of these fields is part of each pattern key in the frozen files."""

    name: str = ""
    input: tuple[str, ...] = ()
    answers: dict[str, tuple[str, ...]] = {}  # by the subject of the prompt, in any order
    rejects: dict[str, tuple[str, ...]] = {}  # invalid answers, typed first
    args: tuple[str, ...] = ()
    files: dict[str, str] = {}  # input files, by the name that the program opens
    data: str | None = None  # one input file, supplied however the program reads it
    call: str | tuple[str, ...] = ""
    steps: tuple[Step, ...] = ()
    now: datetime | None = None
    random: tuple[RandomValues, ...] = ()
    expect: Expect | None = None
    generate: Generate | None = None
    given: Any = None  # for a referee, which converts it; every scalar is a string
    hidden: bool = False
    hint: str = ""

    @property
    def dialogue(self) -> tuple[Step, ...]:
        """`steps`, or the case's own input as a single step."""
        return self.steps or (Step(self.input, self.answers, self.call),)

    @property
    def expectations(self) -> list[Expect]:
        """Those of the steps, then the case's own."""
        return [expect for expect in (*(step.expect for step in self.steps), self.expect) if expect]

    @property
    def is_declarative(self) -> bool:
        return bool(self.expectations or self.rejects) and self.given is None


class StudentTests(Model):
    """Runs the student's tests with `module` replaced by each of these files."""

    module: str
    passes: tuple[str, ...] = ()  # correct implementations; by default, the student's own
    fails: tuple[str, ...] = ()  # faulty implementations


class SourceRules(Model):
    """Each rule is a construct such as `loop`, a call such as `sorted()`, or `import math`."""

    requires: tuple[str, ...] = ()
    forbids: tuple[str, ...] = ()
    allows: tuple[str, ...] = ()  # exceptions to `forbids`
    function: str = ""  # limits the rules to this function and those that it calls


class Criterion(Model):
    title: str = ""
    points: Annotated[float, Meta(ge=0, le=1e6)] = 1
    cases: tuple[Case, ...] = ()
    pytest: tuple[str, ...] = ()  # test files beside the spec, or pytest node ids
    student_tests: StudentTests | None = None
    source: SourceRules | None = None
    partial: bool = False  # the points are shared among the cases, tests and faulty implementations
    manual: bool = False  # the tutor gives the points
    hidden: bool = False  # applies to all its cases, tests and implementations
    hint: str = ""
    mistakes: dict[str, str] = {}  # a hint for each known mistake, by the label that the referee gives it

    @property
    def runs_tests(self) -> bool:
        return bool(self.pytest or self.student_tests)

    @property
    def is_independent_of_runs(self) -> bool:
        """Whether it has only source rules or the student's tests, which stand even if the program cannot start."""
        return bool(self.source or self.student_tests) and not (self.cases or self.pytest)

    @property
    def test_files(self) -> list[str]:
        """The files that `pytest` and `student_tests` name, relative to the assignment's directory."""
        implementations = self.student_tests.passes + self.student_tests.fails if self.student_tests else ()
        return list(dict.fromkeys([*(node_id.partition("::")[0] for node_id in self.pytest), *implementations]))


class Problem(Model):
    title: str
    criteria: dict[str, Criterion]
    files: tuple[str, ...] = ()  # file names that students use; case, spaces and punctuation are ignored
    clues: tuple[str, ...] = ()  # words in a source file that suggest it answers this problem
    several_files: bool = False  # an extension may be a second program, so each criterion takes the best file
    referee: str = ""  # a Python file, relative to the assignment's directory
    settings: Any = None  # for the referee, as `given` is
    words: Words = {}  # in English; other languages are in vocabulary/
    packages: tuple[str, ...] = ()
    limits: Limits = Limits()
    tolerance: Tolerance | None = None  # the default for its cases
    withheld: Annotated[int, Meta(ge=0)] = 0  # the number of hidden cases removed from this copy

    loader_fields = ("id", "folder")
    id: str = ""
    folder: str = ""

    @property
    def hidden_cases(self) -> int:
        return self.withheld + sum(
            sum(case.hidden for case in criterion.cases)
            + (criterion.hidden and criterion.runs_tests) * max(len(criterion.test_files), 1)
            for criterion in self.criteria.values()
        )

    @property
    def grades_only_tests(self) -> bool:
        """Whether the student's answer is a test file."""
        criteria = self.criteria.values()
        runs_program = self.referee or any(criterion.cases or criterion.pytest for criterion in criteria)
        return not runs_program and any(criterion.student_tests for criterion in criteria)

    @property
    def allowed_packages(self) -> tuple[str, ...]:
        """`packages`, and pytest if a criterion runs tests."""
        runs_tests = any(criterion.runs_tests for criterion in self.criteria.values())
        return tuple(dict.fromkeys((*self.packages, "pytest"))) if runs_tests else self.packages


class Topic(Model):
    title: str
    shown_by: tuple[str, ...]  # `problem.criterion`, or the criterion alone where that is unambiguous


class Placement(Model):
    topics: tuple[Topic, ...]
    skip_percent: Percent = 90
    shown_above_percent: Percent = 50
    skip: str = "Skip the course"


class Level(Model):
    title: str
    complete: tuple[str, ...] = ()
    standards: bool = False
    within_hours: float | None = None
    by_deadline: bool = False


class Levels(Model):
    ladder: tuple[Level, ...]  # best first
    otherwise: str
    deadline: str = ""
    deadline_name: str = "the deadline"


class Late(Model):
    """A penalty for each day after `deadline`, as a percentage of the assignment's maximum."""

    deadline: date
    percent_per_day: Percent


class Standards(Model):
    rules: dict[str, str]  # a ruff code, and what it means in plain words
    line_length: int = 100
    allowed_kinds: int = 3


class Erratum(Model):
    says: str
    trouble: str
    ruling: str


class Assignment(Model):
    title: str
    problems: tuple[Problem, ...]  # ids in the YAML; the loader reads each one's file
    placement: Placement | None = None
    levels: Levels | None = None
    late: Late | None = None
    standards: Standards | None = None
    errata: tuple[Erratum, ...] = ()
    game: str = ""  # a Python file beside the YAML that defines a two-player game for the arena

    loader_fields = ("id", "folder")
    id: str = ""
    folder: str = ""
