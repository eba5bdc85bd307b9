"""A Python program, compiled once in the parent: its entry, and the student's own modules that it imports."""

import os
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from . import instrument, sites
from .syntax import fix_main_guard, is_misspelled_main, parse_source, provides_imported_names

MAX_SOURCE_BYTES = 1 << 20
SUFFIXES = (".py", ".pyw", ".py.txt", ".py.py")


class Program:
    """It is also the import system's finder and loader for those modules."""

    def __init__(self, files: dict[str, bytes], entry: str, adapter: str, probe: bool) -> None:
        self.probe = probe
        self.adapter: dict[str, Any] = {}  # the adapter's globals
        if adapter:
            exec(compile(adapter, "<adapter>", "exec", dont_inherit=True), self.adapter)
        self.entry, self.files = entry, files
        self.code: dict[str, CodeType | Exception] = {}  # by file
        self.modules: dict[str, str] = {}  # the file for each name
        self.names: set[str] = set()  # every name in the code, and so every module that it imports
        self.has_misspelled_guard = False
        directory = os.path.dirname(entry)
        siblings = {
            get_module_name(file): file for file in files if os.path.dirname(file) == directory and file != entry
        }
        queue = [entry]
        for file in queue:
            names = self._compile_file(file)
            self.names |= names
            for name in sorted(names & siblings.keys() - self.modules.keys()):
                if name not in sys.stdlib_module_names or provides_imported_names(
                    files[siblings[name]], name, files[file]
                ):
                    self.modules[name] = siblings[name]
                    queue.append(siblings[name])

    def _compile_file(self, file: str) -> set[str]:
        try:
            if len(self.files[file]) > MAX_SOURCE_BYTES:
                raise ValueError(f"the file is larger than {MAX_SOURCE_BYTES >> 20} MB")
            code = compile(self.files[file], file, "exec", dont_inherit=True)
            tree = None
            if file == self.entry and "__name__" in code.co_names and any(map(is_misspelled_main, code.co_consts)):
                tree = fix_main_guard(self.files[file])
                if tree:
                    code, self.has_misspelled_guard = compile(tree, file, "exec", dont_inherit=True), True
            if self.probe:
                code = instrument.compile_instrumented(tree or parse_source(self.files[file]), code)
        except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError) as error:
            self.code[file] = error
            return set()
        self.code[file] = code
        return {name.partition(".")[0] for nested in _walk_code(code) for name in nested.co_names}

    def run_file(self, file: str, module: ModuleType) -> None:
        module.__file__ = f"{sites.root}/{file}"
        if isinstance(code := self.code[file], Exception):
            raise code
        exec(code, vars(module))

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader) if name in self.modules else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self.run_file(self.modules[module.__name__], module)


def get_module_name(file: str) -> str:
    name = os.path.basename(file)
    return name.partition(".")[0] if name.lower().endswith(SUFFIXES) else ""


def _walk_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _walk_code(constant)
