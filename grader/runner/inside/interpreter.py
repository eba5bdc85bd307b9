"""Makes a forked interpreter behave as `python program.py` would, from start-up to exit."""

import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import gc
import os
import site
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any

from . import calls, clock, console, diagnostics, files, imports, journal, probe, randomness, sites, wire, write_trace
from .conventions import SUBMISSION_DIRECTORY, TEMP_DIRECTORY
from .program import Program

RUNNER_FRAME_COUNT = 25  # below and above the student's frames, so that they do not count against the recursion limit
# The parent imports those that a program names. Importing them has no effect but definitions.
PRELOADED_MODULES = frozenset(
    """abc argparse array asyncio bisect calendar cmath cmd collections contextlib copy csv dataclasses datetime
    decimal doctest enum fileinput fractions functools getpass glob heapq inspect itertools json locale logging numbers
    operator pathlib pickle platform pprint queue re secrets shutil signal statistics string subprocess tempfile
    textwrap threading traceback typing unicodedata unittest uuid zoneinfo""".split()  # noqa: SIM905
)

_library_paths: list[str] = []


def prepare_zygote(packages: dict[str, tuple[str, list[str]]], metadata_paths: list[str]) -> None:
    """Set up what all runs share."""
    _signal.signal(_signal.SIGXFSZ, _signal.SIG_DFL)  # so that no handler can catch the file size limit
    site.setquit()
    site.sethelper()
    site.setcopyright()
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    sys.setrecursionlimit(sys.getrecursionlimit() + RUNNER_FRAME_COUNT)
    _library_paths[:] = sys.path
    for module in (randomness, clock, console, files, diagnostics):
        module.install()
    imports.install(packages, metadata_paths)
    if packages:
        preload_modules({"re", "typing"})  # nearly every package imports them
    if "pytest" in packages:  # now, since a run cannot read this directory
        import_module(".pytest_driver", __package__)


def preload_modules(names: set[str]) -> None:
    for name in sorted(names & PRELOADED_MODULES):
        with suppress(ImportError):
            import_module(name)
    gc.freeze()


def prepare_parent(copy: str, entry: str, program: Program | None) -> None:
    """Set the process state that all runs of `entry` in `copy` inherit."""
    sites.root, sites.compiled_files = f"{copy}/{SUBMISSION_DIRECTORY}", set(program.code if program else ())
    working_directory = os.path.dirname(f"{sites.root}/{entry}")
    os.chdir(working_directory)
    os.environ["HOME"] = os.environ["TMPDIR"] = f"{copy}/{TEMP_DIRECTORY}"
    sys.argv = [os.path.basename(entry)]
    files.set_directories(working_directory, copy, entry)


def run_program(program: Program, launch: dict[str, Any]) -> int:
    """Run `program` in this process, and return its exit status."""
    as_module = launch.get("as_module", False)
    module = _set_up_run(program, launch)
    sites.base_frame = sys._getframe()
    status, raised, crash = 0, "", {}
    try:
        if program.adapter:
            program.adapter["main"](f"{sites.root}/{program.entry}", wire.CHANNEL)
        elif "tests" in launch:
            import_module(".pytest_driver", __package__).serve_tests(launch)
        else:
            program.run_file(program.entry, module)
    except SystemExit as exit_request:
        raised = calls.summarize_error(exit_request)
        if isinstance(exit_request.code, int | None):
            status = (exit_request.code or 0) & 0xFF
        elif not as_module:
            status = 1
            with suppress(Exception):
                print(exit_request.code, file=sys.stderr)
    except BaseException as error:
        status, raised, crash = 1, calls.summarize_error(error), diagnostics.describe_crash(error, program)
    if as_module and not program.adapter and crash.get("cause") != "compile" and not crash.get("module"):
        calls.serve(module, raised)
    _finalize(module, program, wait_for_threads=not crash)
    if crash or journal.pending:
        journal.send(crash=crash or None)
    return status


def _set_up_run(program: Program, launch: dict[str, Any]) -> ModuleType:
    """Apply `launch`, and return the empty module that the entry will run in."""
    journal.pid = 0 if program.adapter else os.getpid()  # an adapter has the channel to itself
    sys.argv += launch.get("args", ())
    # Programs locate their data by sys.path[0], but imports skip it: a student's random.py must not shadow a module.
    sys.path[:] = [files.working_directory, *_library_paths, f"{files.working_directory}/"]
    sys.path_importer_cache[files.working_directory] = None
    if program.modules and "tests" not in launch:
        sys.meta_path.insert(0, program)
        for name in program.modules:
            sys.modules.pop(name, None)
    module = ModuleType("student" if "as_module" in launch else "__main__")
    sys.modules[module.__name__] = module
    vars(module)["__builtins__"] = builtins
    if program.has_misspelled_guard and "as_module" not in launch:
        journal.pending["has_misspelled_guard"] = True
    randomness.start_run(launch, is_logged=not program.adapter)
    if "trace" in launch:
        write_trace.install()
    if "probe" in launch:
        probe.install()
    gc.enable()
    return module


def _finalize(module: ModuleType, program: Program, wait_for_threads: bool) -> None:
    """Do the observable part of an interpreter's exit."""
    try:
        if wait_for_threads and "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        if "__del__" in program.names:
            for name, value in list(vars(module).items()):
                if hasattr(type(value), "__del__") or type(value) in (list, tuple, dict):
                    setattr(module, name, None)
                del value
    except BaseException:  # the interpreter ignores these too
        pass
    console.flush_streams()
    files.flush_open_files()
