"""The messages to a parent and to its new child, for each kind of run."""

from typing import Any, NamedTuple
from zlib import crc32

import msgspec

from grader.runner.inside.conventions import CLEAR_COMMANDS, CLEAR_SCREEN, COSMETIC_COMMANDS
from grader.spec.model import Limits
from grader.transcript import Launch
lazy from grader.runner.recipes import make_environment
lazy from grader.runner.recipes.recipe import Recipe

MAX_PROCESSES, MAX_THREADS = 16, 64
COMPILER_LIMITS = Limits(cpu_seconds=20, memory_mb=1536, disk_mb=64)
# For programs that pass `cls` or `pause` to a shell.
SHELL_STUBS = {
    f"bin/{name}": f"#!/bin/sh\nprintf '{CLEAR_SCREEN * (name in CLEAR_COMMANDS)}'\n".encode()
    for name in COSMETIC_COMMANDS
}


class Job(NamedTuple):
    request: dict[str, Any]  # for the parent, so it never has a seed
    task: dict[str, Any]  # for the child alone
    notifies_reads: bool = False


def make_python_job(launch: Launch, limits: Limits, cpu_seconds: float, adapter: str = "") -> Job:
    request = _make_request(launch.entry, limits, cpu_seconds) | {"adapter": adapter, "probe": launch.probe}
    return Job(request | {"is_python": True}, {"launch": msgspec.to_builtins(launch)}, notifies_reads=True)


def make_compile_job(entry: str, recipe: Recipe, files: dict[str, bytes]) -> Job:
    task = _make_task(Launch(entry), recipe, recipe.compile)
    build_files = {f"{get_build_directory(entry)}/{name}": content for name, content in files.items()}
    request = _make_request(entry, COMPILER_LIMITS, COMPILER_LIMITS.cpu_seconds)
    return Job(request | {"is_compiler": True}, task | {"build_files": build_files | SHELL_STUBS})


def make_executable_job(launch: Launch, recipe: Recipe, limits: Limits, cpu_seconds: float) -> Job:
    task = _make_task(launch, recipe, recipe.run) | {"reports_on_stderr": recipe.reports_on_stderr}
    return Job(
        _make_request(launch.entry, limits, cpu_seconds + recipe.extra_seconds, recipe.extra_mb),
        task,
        recipe.notifies_reads,
    )


def get_build_directory(entry: str) -> str:
    return f"{crc32(entry.encode(errors='replace')):08x}"


def _make_request(entry: str, limits: Limits, cpu_seconds: float, extra_mb: int = 0) -> dict[str, Any]:
    run_limits = {
        "cpu": cpu_seconds,
        "memory": (limits.memory_mb + extra_mb) << 20,
        "data": (limits.memory_mb + 3 * extra_mb) << 20,  # a runtime reserves far more than it makes resident
        "disk": limits.disk_mb << 20,
        "processes": MAX_PROCESSES,
        "threads": MAX_THREADS,
    }
    return {"entry": entry, "is_python": False, "is_compiler": False, "limits": run_limits}


def _make_task(launch: Launch, recipe: Recipe, command: list[str]) -> dict[str, Any]:
    return {
        "launch": msgspec.to_builtins(launch) | {"files": recipe.run_files | launch.files},
        "command": [word.replace("{build}", f"{{build}}/{get_build_directory(launch.entry)}") for word in command],
        "environment": make_environment(launch) | recipe.environment | {"PATH": "{build}/bin:/usr/bin:/bin"},
        "build_files": {},
        "reports_on_stderr": False,
    }
