"""How each language other than Python is built and started. Both happen inside the sandbox."""

import posixpath
import re
import shutil
from random import Random

import msgspec
from msgspec.structs import replace

from grader.runner import toolchains
from grader.runner.inside.conventions import get_start_time
from grader.runner.languages import CPP, JAVA, JAVASCRIPT, C, Language, detect_language
from grader.runner.messages import Crash
from grader.runner.recipes import java, java_runtime, javascript, native
from grader.runner.recipes.paths import localize_paths
from grader.runner.recipes.recipe import Recipe
from grader.runner.submission import decode_source
from grader.transcript import Launch, Pick

RECIPES = {C: native.make_recipe, CPP: native.make_recipe, JAVA: java.make_recipe, JAVASCRIPT: javascript.make_recipe}
COMPILER_ERROR = re.compile(r"^(.+?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)", re.MULTILINE)
MISSING_LIBRARY = re.compile(
    r"(n?curses|cs50|graphics|raylib|mmsystem|std_lib_facilities|SDL2?|SFML|boost|GL)[./][\w./]*: No such"
    r"|package (?!java(?!fx)|system)(\S+) does not exist"
    # The shims cover only the common part of the Windows API.
    r"|.*\b((?:[GS]et|Fill|Read|Write)Console\w*|CONSOLE_[A-Z_]+|HWND|GetAsyncKeyState|PlaySound|MessageBox|_?kbhit)\b",
    re.IGNORECASE,
)


def make_recipe(language: Language, entry: str, files: dict[str, bytes], memory_mb: int) -> Recipe:
    written = {name: decode_source(content) for name, content in files.items() if detect_language(name) == language}
    sources = {name: localize_paths(source) for name, source in written.items()}
    recipe = RECIPES[language](toolchains.find_tools(language), entry, sources, memory_mb)
    home = posixpath.dirname(f"/{entry}")
    changed = {posixpath.relpath(f"/{name}", home): text for name, text in sources.items() if text != written[name]}
    return replace(recipe, run_files=changed | recipe.run_files)


def list_runtime_paths(languages: set[Language]) -> tuple[str, ...]:
    """Return the paths outside the system's directories that programs in `languages` must be able to read."""
    paths = toolchains.list_readable_paths(languages)
    if JAVA in languages and all(map(shutil.which, JAVA.tools)):
        return *paths, str(java_runtime.get_runtime_directory())
    return paths


def make_environment(launch: Launch) -> dict[str, str]:
    """Return the variables that pass `launch` to the shims."""
    entropy = Random(launch.seed % (1 << 256))
    rules = [
        [
            rule.site or "",
            "" if rule.size is None else str(rule.size),
            "repeat" * rule.repeat,
            *map(_format_pick, rule.picks or [None]),
        ]
        for rule in launch.steering
    ]
    return {
        "PLAYGRADE_SEED": str(entropy.getrandbits(63)),
        "PLAYGRADE_NOW": str(int(get_start_time(entropy.random(), launch.now) * 1000)),
        "PLAYGRADE_DESCRIBE": "yes" * launch.describe_draws,
        "PLAYGRADE_TRACE": "yes" * launch.trace,
        "PLAYGRADE_STEERING": msgspec.json.encode(launch.steering).decode(),
        "PLAYGRADE_RULES": "\n".join(map("\t".join, rules)),  # the same, for Java and C
        "OPENSSL_CONF": "/dev/null",
    }


def parse_compile_error(output: str, entry: str) -> Crash:
    """Return the first error in a compiler's `output`."""
    output = output[:20_000]
    if error := COMPILER_ERROR.search(output):
        file, line, detail = error.groups()
        symbol = re.match(r"\n.*\n.*\^\n +symbol:\s*(.*)", output[error.end() :])  # javac names it three lines later
        return Crash(
            "compile", f"{detail}: {symbol[1]}" if symbol else detail, file, int(line), _find_missing_library(detail)
        )
    if error := re.search(r"/submission/(.+):(\d+):.* (undefined reference.*)", output):  # the linker
        return Crash("compile", error[3], posixpath.normpath(error[1]), int(error[2]), _find_missing_library(error[3]))
    if error := re.search(r"/submission/(.+):(\d+)\n(?:.*\n){1,4}?(\w*Error.*)", output):  # Node
        return Crash("compile", error[3], error[1], int(error[2]))
    unlinked = re.search(r"(undefined reference|multiple definition).*", output)
    detail = unlinked[0].partition(";")[0] if unlinked else output.strip().partition("\n")[0]
    return Crash("compile", detail, entry, module=_find_missing_library(detail))


def _find_missing_library(error: str) -> str:
    """Return the library whose absence here, rather than a mistake, explains the compiler's `error`."""
    missing = MISSING_LIBRARY.match(error)
    return (missing[1] or missing[2] or "windows") if missing else ""


def _format_pick(pick: Pick | None) -> str:
    if isinstance(pick, tuple):
        return "[" + ",".join(map(_format_pick, pick))
    return "" if pick is None else f"{pick:.17f}" if isinstance(pick, float) else str(pick)
