"""Collects the grader's source files, from a checkout or an installation, and writes zip archives."""

import io
import stat
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from grader.files import write_atomically

type Files = dict[str, bytes]  # contents by archive path

PACKAGE_DIRECTORY = Path(__file__).resolve().parent.parent


def read_template(name: str) -> str:
    return (PACKAGE_DIRECTORY / "packaging" / "files" / name).read_text("utf-8")


def read_directory(directory: Path, prefix: str) -> Files:
    paths = (path.relative_to(directory) for path in sorted(directory.rglob("*")) if path.is_file())
    return {
        f"{prefix}/{path}": (directory / path).read_bytes()
        for path in paths
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }


def read_grader_source() -> Files:
    """Return the package and its pyproject.toml in the layout of a checkout, without specs."""
    files = read_directory(PACKAGE_DIRECTORY, "grader")
    project = files.pop("grader/pyproject.toml", None) or (PACKAGE_DIRECTORY.parent / "pyproject.toml").read_bytes()
    code = {name: content for name, content in files.items() if not name.startswith("grader/specs/")}
    return code | {"pyproject.toml": project}


def write_zip(path: Path, files: Files) -> None:
    """Write `files` to `path` as a reproducible archive. Files that start with `#!` get mode 755."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | (0o755 if content.startswith(b"#!") else 0o644)) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    write_atomically(path, buffer.getvalue())


def resolve_zip_path(output_path: Path, name: str) -> Path:
    """Return `output_path` if it ends in .zip; otherwise treat it as the directory for the archive `name`."""
    return output_path if output_path.suffix == ".zip" else output_path / name
