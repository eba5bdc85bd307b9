"""C and C++."""

import posixpath
import re
import subprocess
from functools import cache

from grader.runner.recipes.recipe import SHIMS, Recipe, strip_comments_and_literals

C_SHIMS = ("shim.c", "console.c", "draws.c")
WINDOWS_HEADERS = ("windows.h", "Windows.h", "conio.h", "dos.h", "process.h", "tchar.h", "stdafx.h", "pch.h")
# A variable that was never set starts at 0, so that runs repeat; a missing `return` is harmless, as it is elsewhere.
OPTIONAL_FLAGS = ("-ftrivial-auto-var-init=zero", "-fno-unreachable-traps")
# Visual C++ takes `void main()`. After this, those words declare something else and a real main calls the body.
VOID_MAIN = "#define main(...) playgrade_main(); int main() { playgrade_main(); } void playgrade_main()\n"
# A key that is read and discarded is only a pause, often with no prompt. Like other pauses, it takes no time.
KEY_PAUSE = re.compile(r"((?:^|(?<=[;{}]))[ \t]*)_?getche?\(\);", re.MULTILINE)


def make_recipe(tools: dict[str, str], entry: str, sources: dict[str, str], memory_mb: int) -> Recipe:
    """Compile `entry` with each file in its directory that is neither a program of its own nor included by another."""
    compiler, kind, standard = (tools["gcc"], "c", "gnu17") if "gcc" in tools else (tools["g++"], "c++", "gnu++2a")
    directory, name = posixpath.split(entry)
    included = {file for source in sources.values() for file in re.findall(r'#\s*include\s*"([^"\n]+)"', source)}
    parts = [
        posixpath.basename(file)
        for file, source in sources.items()
        if posixpath.dirname(file) == directory
        and file != entry
        and not re.search(r"\bmain\s*\(", strip_comments_and_literals(source))
    ]
    # Each is compiled through a wrapper file, so that declarations can be prepended.
    units = {f"units/{index}": file for index, file in enumerate([name, *sorted(set(parts) - included)])}
    code = strip_comments_and_literals(sources[entry])
    void_main = VOID_MAIN if kind == "c++" and re.search(r"\bvoid\s+main\s*\(\s*(void\s*)?\)", code) else ""
    # The linker may not change a file's mode, so it is given one that is executable already.
    first, second = (
        {unit: f'{before}#include "./{file}"\n'.encode(errors="replace") for unit, file in units.items()}
        | {"program": b""}
        for before in ("", (SHIMS / "lenient.h").read_text() + void_main)
    )
    if re.search(r"\bstr(lwr|upr)\b", code):  # C would compile these undeclared, and cut their pointers short
        first, second = second, first
    flags = ["-w", "-pipe", "-fdiagnostics-color=never", f"-std={standard}", *_detect_supported_flags(compiler)]
    flags += ["-gdwarf-4", "-g1"]  # so that the linker can name a line
    flags += ["-fpermissive"] * (kind == "c")  # newer compilers refuse what older ones only warn of
    unpaused = {file: KEY_PAUSE.sub(r"\1putchar(10);", source) for file, source in sources.items()}
    inputs = ["-iquote", ".", "-idirafter", "{build}/include", "-x", kind, *(f"{{build}}/{unit}" for unit in units)]
    shims = [word for shim in C_SHIMS for word in ("-x", "c", f"{{build}}/{shim}")]  # in g++, -x applies to one file
    return Recipe(
        compile=[compiler, *flags, *inputs, *shims, "-lm", "-ldl", "-o", "{build}/program"],
        build_files=first
        | {shim: (SHIMS / shim).read_bytes() for shim in C_SHIMS}
        | {f"include/{header}": (SHIMS / "windows.h").read_bytes() for header in WINDOWS_HEADERS},
        retry_files=second,
        run_files={
            posixpath.relpath(f"/{file}", f"/{directory}"): text
            for file, text in unpaused.items()
            if text != sources[file]
        },
        run=["{build}/program"],
    )


@cache
def _detect_supported_flags(compiler: str) -> list[str]:
    def supports_flag(flag: str) -> bool:
        command = [compiler, flag, "-E", "-x", "c", "/dev/null"]
        return not subprocess.run(command, capture_output=True, check=False).returncode

    return list(filter(supports_flag, OPTIONAL_FLAGS))
