"""Java."""

import posixpath
import re
from pathlib import PurePosixPath

from grader.runner.inside.conventions import SUBMISSION_DIRECTORY, TEMP_DIRECTORY
from grader.runner.recipes.java_runtime import ARCHIVE_NAME, COMPILER_FLAGS, JVM_FLAGS, build_runtime
from grader.runner.recipes.recipe import COMMENT_OR_LITERAL, Recipe, strip_comments_and_literals

# A compact source file imports all of java.base; these are the packages that beginners use.
BASE_IMPORTS = " ".join(
    f"import java.{package}.*;"
    for package in ("io", "math", "nio.file", "text", "time", "time.format", "util", "util.function", "util.stream")
)
# The shims are substituted by name in the source, on the same lines. Patching the JDK would double each start-up.
SUBSTITUTIONS = {
    r"import\s+static\s+java\.lang\.Math\.\*\s*;": r"\g<0> import static playgrade.SeededRandom.random;",
    r"import\s+static\s+java\.lang\.Thread\.\*\s*;": r"\g<0> import static playgrade.Shim.sleep;",
    r"import\s+module\s+java\.base\s*;": BASE_IMPORTS,
    r"import\s+(?!static)[\w.]+\s*;": r"\g<0>",
    r"new\s+(?:java\.util\.)?Random(?=\s*\()": "new playgrade.SeededRandom",
    r"(?:java\.util\.concurrent\.)?ThreadLocalRandom\b": "playgrade.SeededRandom",
    r"(?:java\.security\.)?SecureRandom\b|(?:java\.util\.)?SplittableRandom\b": "playgrade.SeededRandom",
    r"(?:java\.lang\.)?Math\.random\b": "playgrade.SeededRandom.random",
    r"(?:java\.util\.)?Collections\.shuffle\b": "playgrade.SeededRandom.shuffle",
    r"(?:java\.lang\.)?(?:Thread(?:\.currentThread\(\))?|System)\.(sleep|currentTimeMillis|nanoTime)\b": (
        r"playgrade.Shim.\1"
    ),
    r"((?:(?:java\.util\.concurrent\.)?TimeUnit\.)?[A-Z]*(?:SECONDS|MINUTES))\.sleep\(": r"playgrade.Shim.sleep(\1, ",
    r"((?:java\.time\.)?(?:(?:Local|Zoned|Offset)(?:Date|Time|DateTime)|Instant|Year|YearMonth|MonthDay))\.now\(\)": (
        r"\1.now(playgrade.Shim.getClock())"
    ),
    r"(?:java\.util\.)?Calendar\.getInstance\(\)": "playgrade.Shim.getCalendar()",
}
# Applied unless the student has a class of that name.
CLASS_SUBSTITUTIONS = {
    "IO": (r"(?:java\.lang\.)?IO(?=\.|::)", "playgrade.IO"),
    "Date": (r"(new\s+(?:java\.util\.)?Date)\(\)", r"\1(playgrade.Shim.currentTimeMillis())"),
}
TOP_LEVEL_TOKEN = re.compile(r"[{}]|\bpublic\b|\b(?:class|interface|enum|record)\s+(\w+)|\bvoid\s+main\s*\(")


def make_recipe(tools: dict[str, str], entry: str, sources: dict[str, str], memory_mb: int) -> Recipe:
    """Each file is saved under its package and public class, as javac requires, whatever its own name is."""
    sources = {file: _wrap_compact_source(source) if file == entry else source for file, source in sources.items()}
    nearest_last = sorted(
        sources, key=lambda file: (file == entry, posixpath.dirname(file) == posixpath.dirname(entry))
    )
    names = {_get_source_path(sources[file]): file for file in nearest_last}
    path = PurePosixPath(_get_source_path(sources[entry]))
    main_class = ".".join((*path.parts[1:-1], _find_main_class(sources[entry], entry) or path.stem))
    own_types = {name for source in sources.values() for name in re.findall(r"\b(?:class|record)\s+(\w+)", source)}
    substitutions = SUBSTITUTIONS | dict(pair for name, pair in CLASS_SUBSTITUTIONS.items() if name not in own_types)
    required_substitutions = {} if "IO" in own_types else dict([CLASS_SUBSTITUTIONS["IO"]])
    runtime = build_runtime()
    shims = {f"classes/playgrade/{shim.name}": shim.read_bytes() for shim in runtime.glob("playgrade/*.class")}
    archives = list(runtime.glob(ARCHIVE_NAME))
    jvm_flags = [*JVM_FLAGS, *(f"-XX:SharedArchiveFile={archive}" for archive in archives)]
    path_flags = ["-sourcepath", "{build}/src", "-cp", "{build}/classes", "-d", "{build}/classes"]
    properties = [f"-D{stream}.encoding=UTF-8" for stream in ("file", "stdout", "sun.stdout")]
    temp_directory = posixpath.relpath(f"/{TEMP_DIRECTORY}", posixpath.dirname(f"/{SUBMISSION_DIRECTORY}/{entry}"))
    properties += [f"-D{name}={temp_directory}" for name in ("java.io.tmpdir", "user.home")]
    entry_flags = ["-cp", "{build}/classes", f"-Dplaygrade.main={main_class}", "playgrade.Shim"]
    return Recipe(
        compile=[
            tools["javac"],
            *(f"-J{flag}" for flag in jvm_flags),
            *COMPILER_FLAGS,
            *path_flags,
            f"{{build}}/{path}",
        ],
        build_files={name: _substitute(sources[file], substitutions).encode() for name, file in names.items()} | shims,
        retry_files={name: _substitute(sources[file], required_substitutions).encode() for name, file in names.items()},
        run=[tools["java"], *jvm_flags, f"-Xmx{memory_mb}m", *properties, *entry_flags],
        original_names=names | {posixpath.basename(name): file for name, file in names.items()},
        reports_on_stderr=True,
        notifies_reads=True,
        extra_seconds=1.5,
        extra_mb=384,
    )


def _wrap_compact_source(source: str) -> str:
    """Put a Java 25 compact source file into a class, on the same lines, so that an older JDK compiles it."""
    if "" not in _scan_top_level(source)[1]:
        return source
    header = re.match(rf"(?:\s|{COMMENT_OR_LITERAL}|import\b[^;]*;)*", source)
    start = header.end() if header else 0
    imports = f"{BASE_IMPORTS} import static playgrade.IO.*;"
    return f"{source[:start]}{imports} public class CompactSource {{ {source[start:]}\n}}"


def _get_source_path(source: str) -> str:
    package = re.search(r"\bpackage\s+(\w+(?:\.\w+)*)\s*;", strip_comments_and_literals(source))
    types, _ = _scan_top_level(source)
    name = next((name for name, is_public in types.items() if is_public), next(iter(types), "Main"))
    return posixpath.join("src", *(package[1].split(".") if package else ()), f"{name}.java")


def _find_main_class(source: str, file: str) -> str:
    """Of the classes that have a main method, prefer the public one, and then the one named like `file`."""
    types, candidates = _scan_top_level(source)
    stem = PurePosixPath(file).stem.casefold()
    return max(candidates, key=lambda name: (types.get(name, False), name.casefold() == stem), default="")


def _scan_top_level(source: str) -> tuple[dict[str, bool], list[str]]:
    """Return whether each top-level type is public, and the type of each main method ("" if it is in none)."""
    types: dict[str, bool] = {}
    main_types = []
    depth, is_public, current_type = 0, False, ""
    for token in TOP_LEVEL_TOKEN.finditer(strip_comments_and_literals(source)):
        depth += (token[0] == "{") - (token[0] == "}")
        if token[1] and not depth:
            types[current_type := token[1]] = is_public
        elif token[0].endswith("(") and (depth > 0 or not _has_stray_brace(source)):
            main_types.append(current_type if depth else "")
        is_public = token[0] == "public"
    return types, main_types


def _has_stray_brace(source: str) -> bool:
    code = strip_comments_and_literals(source)
    return code.count("{") != code.count("}")


def _substitute(source: str, substitutions: dict[str, str]) -> str:
    def replace_match(found: re.Match[str]) -> str:
        for pattern, replacement in substitutions.items():
            if (match := re.compile(pattern).match(source, found.start())) and match.end() == found.end():
                return match.expand(replacement)
        return found[0]

    return re.sub(rf"{COMMENT_OR_LITERAL}|(?<![\w.])(?:{'|'.join(substitutions)})", replace_match, source)
