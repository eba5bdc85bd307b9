"""Restores the file names that an editor or an LMS changed, and converts notebooks to scripts."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from grader.intake.file_reader import SubmissionRefusedError
from grader.intake.names import strip_question_number
from grader.intake.notebook import convert_notebook, is_notebook
from grader.intake.programs import SOURCE_EXTENSIONS, Files, decode_prefix, get_extension, is_program_name

_REUPLOAD = re.compile(r"(.+?)(?:-\d{1,2})+((?:\.\w+)+)")
_PYTHON_LINE = re.compile(
    r"^[ \t]*(?:def \w+\(.*:|print ?\(.*\)|import \w+|\w+ ?= ?.{0,20}input\(.*)\r?$", re.MULTILINE
)


def normalize_files(files: Files, uploads: Mapping[str, int]) -> tuple[dict[str, bytes], dict[str, str]]:
    """Return the files under their normalized names, and a map from each changed name to its new name."""
    directories = {str(parent) for name in files if "/" in name for parent in PurePosixPath(name).parents}
    if conflicts := directories & files.keys():
        raise SubmissionRefusedError(f"{min(conflicts)} is the name of both a file and a folder.")
    renames = _resolve_reuploads(files, uploads)
    used_names = {renames.get(name, name) for name in files} | directories
    normalized = {}
    for name, content in files.items():
        path = PurePosixPath(renames.get(name, name))
        candidates = [_normalize_extension(str(path), content)]
        if is_notebook(name, content) and (converted := convert_notebook(PurePosixPath(name).name, content)):
            script, written_files = converted
            for file_name, text in written_files.items():
                if (written_path := str(path.with_name(file_name))) not in used_names:
                    normalized[written_path] = text.encode(errors="replace")
                    used_names.add(written_path)
            stem = re.sub(r"(?i)(?<=.)\.(?:ipynb|py)$", "", path.stem)
            candidates = [str(path.with_name(stem + suffix)) for suffix in (".py", "_notebook.py")]
            if path.suffix == ".py" or not used_names.issuperset(candidates):
                content = script.encode(errors="replace")
        if candidates[0] != str(path) and (free := next((c for c in candidates if c not in used_names), None)):
            renames[name] = free
            used_names.add(free)
        normalized[renames.get(name, name)] = content
    return dict(sorted(normalized.items())), renames


def _resolve_reuploads(files: Files, uploads: Mapping[str, int]) -> dict[str, str]:
    """Canvas renames a second `cards.py` to `cards-1.py`, which breaks `import cards`. The latest gets the name."""
    code = "\n".join(decode_prefix(files[name]) for name in uploads if is_program_name(name))
    versions: dict[str, list[str]] = {}
    for name in sorted(uploads, key=uploads.__getitem__):
        match = _REUPLOAD.fullmatch(name)
        original_name = match[1] + match[2] if match else name
        if match and not strip_question_number(name.removesuffix(match[2])).strip("0123456789"):
            original_name = re.sub(r"(-\d+)(?:-\d+)+", r"\1", name)  # the 2 of `question-2.py` is not a suffix
        versions.setdefault(name if name in code else original_name, []).append(name)
    renames = {}
    for original_name, (*earlier, latest) in versions.items():
        if latest != original_name and (original_name in earlier or original_name not in files):
            renames[latest] = original_name
            if original_name in earlier:
                renames[original_name] = f"earlier upload/{original_name}"
    return renames


def _normalize_extension(name: str, content: bytes) -> str:
    """Handle `.PY`, Notepad's `.py.txt`, and Python source with `.txt` or no extension."""
    path = PurePosixPath(name)
    if get_extension(name) == ".txt" and is_program_name(name):
        path = path.with_suffix("")
    if path.suffix.lower() == ".pyw":
        return str(path.with_suffix(".py"))
    if path.suffix.lower() in SOURCE_EXTENSIONS:
        return str(path.with_suffix(path.suffix.lower()))
    if get_extension(name) in ("", ".txt") and "readme" not in name.lower():
        text = decode_prefix(content).strip()
        min_line_count = 2 if "\n" in text else 1
        if len(_PYTHON_LINE.findall(text)) >= min_line_count and not text.startswith("\x7fELF"):
            return str(path.with_suffix(".py"))
    return name
