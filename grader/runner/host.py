"""One submission, with a parent process that is kept for as many runs as its referees need."""

import logging
import os
import posixpath
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from math import inf
from pathlib import Path
from tempfile import gettempdir
from typing import Self
lazy from shutil import disk_usage

from msgspec.structs import replace

from grader.errors import GraderError, InputError
from grader.runner import endings, jobs, toolchains
from grader.runner.jobs import Job
from grader.runner.languages import PYTHON, Language, detect_language
from grader.runner.messages import ChildUpdate, Crash
from grader.runner.process import Child, Parent
from grader.runner.run import Run
from grader.runner.session import Session
from grader.runner.submission import HIDDEN_PATH, decode_source, find_omitted_file, list_quoted_names, read_files
from grader.runner.terminal import Terminal
from grader.runner.traces import parse_frames
from grader.runner.zygote import ZygoteConfig
from grader.spec.model import Limits
from grader.transcript import Ending, Launch, Transcript
lazy from grader.intake.programs import find_programs
lazy from grader.runner import loops
lazy from grader.runner.recipes import list_runtime_paths, make_recipe, parse_compile_error
lazy from grader.runner.recipes.paths import localize_paths
lazy from grader.runner.recipes.recipe import Recipe
lazy from grader.runner.service import Service

logger = logging.getLogger(__name__)

# A run that was stopped is repeated with its limits multiplied by these, to tell a costly program from a runaway one.
RELAXED_LIMIT_FACTOR, RELAXED_MEMORY_FACTOR = 5, 2


class Host:
    """Nothing is read or started until it is needed. Closing a host closes its runs."""

    def __init__(
        self,
        submission: Path | Mapping[str, bytes],
        limits: Limits = Limits(),  # noqa: B008 - frozen
        packages: Iterable[str] = (),
        sandbox: bool = True,
        omitted_files: Iterable[str] = (),
    ) -> None:
        """`submission` is a directory, or file contents by name. `omitted_files` are the student's, but not in it."""
        self.submission, self.limits, self.packages, self.sandbox = submission, limits, tuple(packages), sandbox
        self.cpu_limit_fraction = 1.0  # for later runs and turns: less than 1 for a program that is known to hang
        self.retries_stopped_runs = True  # in `is_limit_too_low`
        self._omitted_files = set(omitted_files)
        self._parent: Parent | None = None
        self._compiled: dict[str, Recipe | Ending] = {}
        self._open_children: dict[Child, Callable[[], None]] = {}  # with the function that closes each

    def start(self, launch: Launch) -> Run:
        """Return when the program first waits for input, or ends."""
        return self._start_with_limits(launch, self.limits, lambda: self.cpu_limit_fraction)

    def replay(self, transcript: Transcript) -> Run:
        return _repeat_steps(self.start(transcript.launch), transcript)

    def find_environment_issue(self, run: Run) -> str:
        """Return a sentence on why `run` may differ from a run on the student's computer, if there is a reason."""
        entry = run.launch.entry
        language, source = self.get_language(entry), self.read_source(entry)
        if issue := run.environment_issue or (run.ending and toolchains.find_version_issue(language, run.ending)):
            return issue
        if language is PYTHON:
            names = [name for turn in run.turns for name in turn.opened if name not in run.launch.files]
            hidden_names = [name for name in names if name in source and HIDDEN_PATH.search(name)]  # never copied
        else:  # these runs do not log the files that they open
            names, hidden_names = [name for name in list_quoted_names(source) if name not in run.launch.files], []
        file = find_omitted_file(names, entry, self._omitted_files) or "".join(hidden_names[:1])
        return file and f"It uses {file}, which was left out of the copy that it runs in."

    def is_limit_too_low(self, run: Run) -> bool:
        """Return whether `run`, which was stopped at a limit, may have been costly rather than runaway."""
        if not self.retries_stopped_runs:
            return False
        limits = Limits(
            cpu_seconds=self.limits.cpu_seconds * RELAXED_LIMIT_FACTOR,
            memory_mb=self.limits.memory_mb * RELAXED_MEMORY_FACTOR,
            output_kb=self.limits.output_kb * RELAXED_LIMIT_FACTOR,
            disk_mb=self.limits.disk_mb * RELAXED_LIMIT_FACTOR,
        )
        with _repeat_steps(self._start_with_limits(run.launch, limits, lambda: 1.0), run.transcript()) as repeated:
            if not repeated.ending or repeated.ending.kind != "stopped":
                return not repeated.ending or repeated.ending.kind == "exited"
        # Recursion and `for` loops are finite, however long they take.
        frames = parse_frames(repeated.busy_site) if repeated.ending.cause == "time" else []
        return bool(frames) and not any(loops.find_while_loop(self._read_text(file), line) for file, line in frames)

    def start_service(self, launch: Launch, adapter: str, cpu_seconds: float | None = None) -> Service:
        """In a new run, call `main(entry_path, channel_fd)` of `adapter`, which is Python source.

        The adapter's top level runs once, in the parent, so it must not run the student's code.
        Draws are seeded but not logged, and what the student prints is discarded.
        """
        self._get_content(launch.entry)
        job = jobs.make_python_job(launch, self.limits, cpu_seconds or self.limits.cpu_seconds, adapter)
        with open(os.devnull, "r+b", buffering=0) as null_device:
            child = self._spawn_child(job, null_device.fileno())
        service = Service(child, lambda update: self._make_ending(self.limits, {}, update, None, ""))
        if hasattr(os, "sched_setaffinity"):  # an exchange of messages is much faster on the caller's own core
            with suppress(OSError):
                os.sched_setaffinity(service.pid, os.sched_getaffinity(0))
        return service

    def read_source(self, entry: str) -> str:
        return decode_source(self._get_content(entry))

    def read_combined_source(self, entry: str) -> str:
        """Return the source of `entry` and of the files that it uses, with paths localized. Not for Python."""
        texts = (program.text for program in find_programs(self.files) if program.path == entry)
        return localize_paths(next(texts, None) or self.read_source(entry))

    def get_language(self, entry: str) -> Language:
        return detect_language(entry) or PYTHON

    def close(self) -> None:
        for close in self._open_children.values():
            close()
        if self._parent:
            self._parent.close()
        self._parent = None
        self._compiled.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The contents of the files that each run gets, by name."""
        if isinstance(self.submission, Mapping):
            return dict(self.submission)
        files, omitted_files = read_files(Path(self.submission))
        self._omitted_files.update(omitted_files)
        return files

    def _get_content(self, entry: str) -> bytes:
        if entry not in self.files:
            path = entry if isinstance(self.submission, Mapping) else Path(self.submission, entry)
            raise InputError(f"{path}: not a readable file of the submission, or too large")
        return self.files[entry]

    def _read_text(self, file: str) -> str:
        return decode_source(self.files.get(file, b""))

    def _start_with_limits(self, launch: Launch, limits: Limits, get_cpu_fraction: Callable[[], float]) -> Run:
        entry, cpu_seconds = launch.entry, limits.cpu_seconds * get_cpu_fraction()
        logger.debug("Starting %s with seed %d", entry, launch.seed)
        if ending := endings.detect_binary_source(entry, self._get_content(entry)):
            return Run(launch, limits, ending)
        if self.get_language(entry) is PYTHON:
            job = jobs.make_python_job(launch, limits, cpu_seconds)
            return self._start_run(launch, limits, job, {}, lambda: limits.cpu_seconds * get_cpu_fraction())
        if entry not in self._compiled:
            self._compiled[entry] = self._compile_program(entry)
        if isinstance(recipe := self._compiled[entry], Ending):
            return Run(launch, limits, recipe)
        job = jobs.make_executable_job(launch, recipe, limits, cpu_seconds)
        return self._start_run(launch, limits, job, recipe.original_names)

    def _compile_program(self, entry: str) -> Recipe | Ending:
        recipe = make_recipe(self.get_language(entry), entry, self.files, self.limits.memory_mb)
        crashes = []
        for files in filter(None, (recipe.build_files, recipe.retry_files)):
            job = jobs.make_compile_job(entry, recipe, files)
            with self._start_run(Launch(entry), jobs.COMPILER_LIMITS, job, {}) as run:
                if run.ending and run.ending.kind == "exited" and not run.ending.status:
                    return recipe
            crashes.append(parse_compile_error(run.text, entry))
        crash = max(crashes[::-1], key=lambda crash: crash.line or inf)  # from the attempt that got furthest
        if not crash.line and (system_error := endings.SYSTEM_ERROR.search(run.text)):
            raise GraderError(f"the compiler for {entry} could not work: {system_error[0]}")
        file = crash.file.partition(f"/{jobs.get_build_directory(entry)}/")[2] or crash.file
        if file not in self.files and file not in recipe.original_names:
            file = posixpath.normpath(posixpath.join(posixpath.dirname(entry), file))
        if not crash.line and (not run.ending or run.ending.kind == "stopped"):
            crash, file = Crash("compile", endings.COMPILER_STOPPED), entry
        return self._make_ending(
            self.limits, recipe.original_names, ChildUpdate(status=1), replace(crash, file=file), ""
        )

    def _start_run(
        self,
        launch: Launch,
        limits: Limits,
        job: Job,
        original_names: dict[str, str],
        get_turn_cpu_limit: Callable[[], float] = lambda: inf,
    ) -> Run:
        self._ensure_parent()  # first, so that it starts up while the terminal is opened
        is_python = job.request["is_python"]
        terminal = Terminal(counts_lines=not is_python)
        try:
            child = self._spawn_child(job, terminal.slave)
        except BaseException:
            terminal.close()
            raise
        session = Session(child, terminal, limits.output_kb << 10, is_python, job.notifies_reads)
        session.get_turn_cpu_limit, session.find_endless_loop = get_turn_cpu_limit, self._find_endless_loop
        self._open_children[child] = session.close
        return Run(launch, limits, session, partial(self._make_ending, limits, original_names))

    def _find_endless_loop(self, site: str) -> Ending | None:
        for file, line in parse_frames(site)[:1]:
            if loop_line := loops.find_endless_loop(source := self._read_text(file), line):
                return endings.make_endless_loop_ending(file, source, loop_line)
        return None

    def _ensure_parent(self) -> Parent:
        if not self._parent:
            languages = {language for name in self.files if (language := detect_language(name))}
            config = ZygoteConfig(
                self.sandbox, self.packages, list_runtime_paths(languages) if languages - {PYTHON} else ()
            )
            self._parent = Parent(self.files, config)
        return self._parent

    def _spawn_child(self, job: Job, terminal: int) -> Child:
        self._open_children = {child: close for child, close in self._open_children.items() if not child.closed}
        child = self._ensure_parent().spawn_child(job.request, job.task, terminal)
        self._open_children[child] = child.close
        return child

    def _make_ending(
        self, limits: Limits, original_names: dict[str, str], update: ChildUpdate, crash: Crash | None, last_text: str
    ) -> Ending:
        crash = crash or endings.parse_abort_message(last_text, update)
        if crash and "No space left" in crash.detail and disk_usage(gettempdir()).free < limits.disk_mb << 20:
            raise GraderError(f"the disk that holds {gettempdir()} is full")
        crash = crash and replace(crash, file=original_names.get(crash.file, crash.file))
        return endings.make_ending(update, crash, limits, self._read_text)


def _repeat_steps(run: Run, transcript: Transcript) -> Run:
    for step in transcript.steps:
        if step.action == "type":
            run.send(step.sent)
        elif step.action == "end_input":
            run.end_input()
        elif step.action == "call" and not run.waiting:
            run.call(step.sent)
    return run
