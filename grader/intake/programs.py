"""Classifies a submission's files as programs, helper modules or documents."""

import posixpath
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from msgspec import Struct

from grader.intake.names import split_words
from grader.intake.notebook import convert_notebook, is_notebook

Files = Mapping[str, bytes]  # contents by relative path

PROGRAM_EXTENSIONS = (".py", ".java", ".c", ".cpp", ".cc", ".cxx", ".js", ".mjs", ".cjs")
SOURCE_EXTENSIONS = (*PROGRAM_EXTENSIONS, ".h", ".hpp")
ARCHIVE_EXTENSIONS = (".rar", ".7z", ".zipx", ".tar", ".gz", ".tgz", ".bz2", ".tbz2", ".xz", ".txz", ".zst")
CONTAINER_EXTENSIONS = (*ARCHIVE_EXTENSIONS, ".ipynb", ".jar")  # these can hold the answer to any problem
# File types that students submit in place of a program.
DOCUMENT_TYPES = {
    **dict.fromkeys((".doc", ".docx"), "a Word file"),
    **dict.fromkeys((".odt", ".rtf", ".pages"), "a word processor's file"),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".heic"), "a picture"),
    **dict.fromkeys((".mp4", ".mov"), "a video"),
    **dict.fromkeys(ARCHIVE_EXTENSIONS, "an archive that could not be unpacked"),
    **dict.fromkeys((".pyc", ".class", ".jar", ".exe"), "a compiled file"),
    **dict.fromkeys((".lnk", ".url", ".webloc"), "a shortcut"),
    ".pdf": "a PDF",
    ".ipynb": "a notebook that is damaged, too large or not in Python",  # any other becomes a script
    ".html": "a web page",
}
_SIGNATURES = {b"PK\x03\x04": ".docx", b"\xd0\xcf\x11\xe0": ".doc", b"%PDF-": ".pdf", b"{\\rtf": ".rtf"}
_EXTRACTABLE = re.compile(r"(.*[^/])\.(?:zip|tar|tar\.(?:gz|bz2|xz)|tgz|tbz2|txz)", re.IGNORECASE)
_MAX_SCAN_BYTES = 200_000  # per file, when searching for imports and clues
_PYTHON_IMPORT = re.compile(
    r"^[ \t]*(?:lazy[ \t]+)?(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+([\w., \t]+|[*(])", re.MULTILINE
)
_INCLUDE = re.compile(r"""(?:#include|require\(|\bfrom|\bimport)[ \t]{0,9}["']([^"'\n]{1,200})["']""")


class Source(Struct, frozen=True):
    """A source file of a submission."""

    path: str
    text: str  # includes the text of its helpers, for clue matching
    helpers: tuple[str, ...]  # its transitive dependencies within the submission
    is_helper: bool


def get_extension(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def get_archive_stem(path: str) -> str:
    """Return `path` without its extension if it names a zip or a tar, or else an empty string."""
    return match[1] if (match := _EXTRACTABLE.fullmatch(path)) else ""


def is_program_name(name: str) -> bool:
    return name.lower().removesuffix(".txt").endswith((*PROGRAM_EXTENSIONS, ".pyw", ".ipynb"))


def decode_prefix(content: bytes) -> str:
    """Decode the start of `content` for text searches. The runner decodes source files for execution itself."""
    return content[:_MAX_SCAN_BYTES].decode("utf-8-sig", errors="replace")


def find_documents(files: Files) -> dict[str, str]:
    """Map each document's path to its type, including documents that were renamed as programs."""
    documents = {path: DOCUMENT_TYPES[get_extension(path)] for path in files if get_extension(path) in DOCUMENT_TYPES}
    for signature, extension in _SIGNATURES.items():
        renamed = (path for path in files if is_program_name(path) and files[path].startswith(signature))
        documents |= dict.fromkeys(renamed, DOCUMENT_TYPES[extension])
    return documents


def find_references(path: str, content: bytes) -> set[str]:
    """Return the names of the modules, packages and data files that the source file at `path` may use."""
    if is_notebook(path, content) and (converted := convert_notebook(path, content)):
        path, text = "notebook.py", "\n".join((converted[0], *converted[1].values()))
    elif is_program_name(path) or path.endswith(SOURCE_EXTENSIONS):
        path, text = path.removesuffix(".txt"), decode_prefix(content)
    else:
        return set()
    names = {stem + suffix for stem in _find_imported_stems(path, text) for suffix in (*SOURCE_EXTENSIONS, "")}
    return set(map(posixpath.normpath, names | set(re.findall(r"""["']([\w ./-]{1,100}\.\w{1,4})["']""", text))))


def find_programs(files: Files, include_tests: bool = False) -> list[Source]:
    """With `include_tests`, test modules are programs too, though what they import does not become a helper."""
    documents = find_documents(files)
    texts = {p: decode_prefix(files[p]) for p in files if p.endswith(SOURCE_EXTENSIONS) and p not in documents}
    stems = {PurePosixPath(path).stem for path in texts}
    scaffolding = {path: texts.pop(path) for path, text in list(texts.items()) if _is_scaffolding(path, text, stems)}
    tests = [
        Source(path, text, (), False) for path, text in scaffolding.items() if include_tests and "def test" in text
    ]
    by_stem: dict[tuple[str, str], list[str]] = {}
    for path in texts:
        by_stem.setdefault((_get_language_family(path), PurePosixPath(path).stem), []).append(path)
    dependencies = {path: set(_find_dependencies(path, text, by_stem)) for path, text in texts.items()}
    reachable = {path: find_reachable({path}, dependencies) - {path} for path in texts}
    # Every file in an import cycle stays a program, since any of them can be the entry point.
    helpers = {helper for path in texts for helper in reachable[path] if path not in reachable[helper]}
    entries = {p for p, text in texts.items() if p.endswith(PROGRAM_EXTENSIONS) and _has_entry_point(p, text)}
    entry_families = set(map(_get_language_family, entries))
    return [
        Source(
            path,
            "\n".join(texts[each] for each in (path, *sorted(reachable[path])[:20])),
            tuple(sorted(reachable[path])),
            path in helpers or (path not in entries and _get_language_family(path) in entry_families),
        )
        for path in sorted(texts)
        if path.endswith(PROGRAM_EXTENSIONS)
    ] + tests


def include_helpers(paths: Iterable[str], sources: Iterable[Source]) -> list[str]:
    by_path = {source.path: source for source in sources}
    return list(dict.fromkeys(each for path in paths if path in by_path for each in (path, *by_path[path].helpers)))


def _get_language_family(path: str) -> str:
    return {".py": "python", ".java": "java"}.get(get_extension(path), "js" if path.endswith("js") else "c")


def _find_imported_stems(path: str, text: str) -> set[str]:
    if get_extension(path) == ".py":
        statements = _PYTHON_IMPORT.findall(text.replace("\r", "\n"))
        modules = (f"{package}.{names}" if package else names for package, names in statements)
        return {word for names in modules for word in re.findall(r"\w+", names)} - sys.stdlib_module_names
    if get_extension(path) == ".java":
        return set(re.findall(r"\bnew (\w+)", text)) | set(re.findall(r"\b([A-Z]\w*)\.\w", text))
    return {PurePosixPath(name).stem for name in _INCLUDE.findall(text)}


def _find_dependencies(path: str, text: str, by_stem: Mapping[tuple[str, str], list[str]]) -> Iterator[str]:
    directory = PurePosixPath(path).parent
    for stem in _find_imported_stems(path, text):
        candidates = [other for other in by_stem.get((_get_language_family(path), stem), ()) if other != path]
        yield from [other for other in candidates if PurePosixPath(other).parent == directory] or candidates


def find_reachable(roots: set[str], graph: Mapping[str, set[str]]) -> set[str]:
    """Return the nodes of `graph` that a path of one or more edges from `roots` leads to."""
    reachable: set[str] = set()
    frontier = roots
    while frontier := {target for node in frontier for target in graph.get(node, ())} - reachable:
        reachable |= frontier
    return reachable


def _has_entry_point(path: str, text: str) -> bool:
    return _get_language_family(path) in ("python", "js") or re.search(r"\bmain\s{0,9}\(", text) is not None


def _is_scaffolding(path: str, text: str, stems: set[str]) -> bool:
    """Return whether the file is a package marker, a build script or a test module, none of which is an answer."""
    name = PurePosixPath(path).name
    if name.lower() == "__init__.py" or (name.lower() == "setup.py" and "setuptools" in text):
        return True
    if not {"test", "tests", "conftest", "unittest", "unittests"} & set(split_words(name)):
        return False
    if not re.search(r"\b(unittest|pytest|junit|def test_)", text):
        return False
    # A program with self-checks defines the code under test itself, or reads input.
    is_standalone = re.search(r"^def (?!test)|\binput\(", text, re.MULTILINE) is not None
    return not is_standalone or bool(_find_imported_stems(path, text) & (stems - {PurePosixPath(path).stem}))
