"""Imports and caches a spec's Python files, and validates the YAML that they consume."""

import sys
import traceback
from functools import cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from zlib import crc32

from grader.errors import InputError
from grader.spec.convert import ConversionError, convert_value
from grader.spec.document import Document
from grader.spec.model import Problem


def import_spec_file(path: Path) -> ModuleType:
    """Import `path` with its directory as the package, so that relative imports work."""
    return _import_module(path, path.stat().st_mtime_ns)


@cache
def _import_module(path: Path, _version: int) -> ModuleType:
    package = f"playgrade_spec_{crc32(bytes(path.parent)):08x}"
    sys.modules.setdefault(package, ModuleType(package)).__path__ = [str(path.parent)]
    name = f"{package}.{path.stem}"
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(path))))
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        exec(compile(path.read_bytes(), path, "exec"), module.__dict__)
    except Exception as error:
        raise InputError(f"{path}: cannot be imported: {describe_fault(error, path.parent)}") from error
    return module


def load_referee(problem: Problem) -> ModuleType:
    path = Path(problem.folder, problem.referee)
    module = import_spec_file(path)
    if not any(callable(getattr(module, name, None)) for name in ("play_game", "judge")):
        raise InputError(f"{path}: a referee must define `play_game(game)` or `judge(program)`")
    try:
        if hasattr(module, "Settings"):
            convert_value(problem.settings, module.Settings, ("settings",))
        for name, criterion in problem.criteria.items() if hasattr(module, "Given") else ():
            for index, case in enumerate(criterion.cases):
                if case.given is not None:
                    convert_value(case.given, module.Given, ("criteria", name, "cases", index, "given"))
    except ConversionError as error:
        raise Document(Path(problem.folder, f"{problem.id}.yaml")).create_error(error.key_path, str(error)) from None
    return module


def describe_fault(error: BaseException, directory: Path) -> str:
    """Format `error` on one line, with its innermost frame and its last frame under `directory`."""
    frames = traceback.extract_tb(error.__traceback__)
    spec_frames = [frame for frame in frames if Path(frame.filename).is_relative_to(directory)]
    locations = dict.fromkeys(
        f"{Path(frame.filename).name}, line {frame.lineno}" for frame in spec_frames[-1:] + frames[-1:]
    )
    suffix = "" if isinstance(error, SyntaxError) else f" ({'; '.join(locations)})"
    return f"{type(error).__name__}: {error}{suffix}"
