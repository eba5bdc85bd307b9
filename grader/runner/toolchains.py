"""Finds the compilers and runtimes of the languages other than Python."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from glob import glob
lazy import platform

from grader.runner.languages import CPP, JAVA, JAVASCRIPT, LANGUAGES, C, Language, ToolchainNotInstalledError
from grader.transcript import Ending

# The errors that recent features give on an older toolchain, and the major version that has them all.
# C and C++ are compiled as C17 and C++20, so no version of GCC is exempt.
NEWER_FEATURES = {
    JAVA: (
        r"preview feature|not supported in -source|'_' is a keyword|must be first statement|import module"
        r"|\b(case|instanceof) [A-Z]\w*\(|\bcase [A-Z]\w* \w+ when\b|symbol: class (Sequenced|ScopedValue)|Gatherers"
        r"|symbol: method ((get|add|remove)(First|Last)|reversed|clamp|ceilDiv|gather|\w*Virtual\w*|readln|repeat)\(",
        25,
    ),
    JAVASCRIPT: (r"SyntaxError|is not a (function|constructor)|ReferenceError: [A-Z]", 26),
    C: (r"\b(nullptr|constexpr|static_assert|typeof_unqual|stdbit\.h|stdckdint\.h)\b", 99),
    CPP: (
        r"\b(print|format|expected|generator|mdspan|stacktrace|flat_map|flat_set): No such file|import std"
        r"|\W(print|println|format|to_underlying|unreachable)\W is not a member of \Wstd|member named \Wcontains"
        r"|is not a member of \Wstd::(ranges|views)",
        99,
    ),
}


def find_tools(language: Language) -> dict[str, str]:
    """Return the real path of each tool of `language`."""
    paths = {tool: shutil.which(tool) for tool in language.tools}
    if missing := [tool for tool, path in paths.items() if not path]:
        raise ToolchainNotInstalledError(
            f"{language.name} programs cannot be run here, because {missing[0]} is not installed "
            f"({language.install_hint})."
        )
    return {tool: os.path.realpath(path) for tool, path in paths.items() if path}


def list_readable_paths(languages: Iterable[Language]) -> tuple[str, ...]:
    """Return the paths that a run needs of toolchains outside the system directories, as in a home directory."""
    tools = [os.path.realpath(path) for each in languages for tool in each.tools if (path := shutil.which(tool))]
    homes = {
        os.path.dirname(os.path.dirname(tool)) for tool in tools if not tool.startswith(("/usr/bin/", "/usr/lib/"))
    }
    parts = ("bin", "conf", "include", "lib", "lib64", "libexec", "release")
    # Node is one executable, often in a prefix that has unrelated files.
    shared = {home for home in homes if any(tool == f"{home}/bin/node" for tool in tools)}
    paths = {f"{home}/{part}" for home in homes - shared for part in parts}
    paths |= {path for home in shared for path in (f"{home}/bin/node", *glob(f"{home}/lib/*.so*"))}
    return tuple(sorted(paths))


def get_fingerprints(languages: Iterable[Language] = LANGUAGES) -> dict[str, str]:
    """Return, by language, a string for the cache key that changes with the toolchain. No process is started."""
    found = {}
    for language in languages:
        paths = [os.path.realpath(path) for tool in language.tools if (path := shutil.which(tool))]
        stamps = [f"{path} {(status := os.stat(path)).st_size} {status.st_mtime_ns}" for path in paths]
        found[language.name] = "; ".join(stamps) if language.tools else sys.version
    return found


def query_version(language: Language) -> str:
    """Return the version line that the tool of `language` prints."""
    if not language.tools:
        return f"{platform.python_implementation()} {platform.python_version()}"
    return _query_tool_version(find_tools(language)[language.tools[0]])


@cache
def _query_tool_version(path: str) -> str:
    result = subprocess.run([path, "--version"], capture_output=True, text=True, check=False)
    return (result.stdout + result.stderr).partition("\n")[0]


def find_version_issue(language: Language, ending: Ending) -> str:
    """Return a sentence if the crash `ending` may come from valid code that the installed toolchain is too old for."""
    pattern, current_version = NEWER_FEATURES.get(language, ("", 0))
    if not pattern or ending.kind != "crashed" or not re.search(pattern, f"{ending.message}\n{ending.code}"):
        return ""
    version = query_version(language)
    if (major := re.search(r"(\d+)(\.\d+)*$", version)) and int(major[1]) >= current_version:
        return ""
    return f"It may need a newer version of {language.name} than this one ({version}). {ending.message}"
