"""Import hooks: the packages that a spec allows, stubs for online editors' modules, and patches to standard modules."""

import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any
lazy import ctypes
lazy import mmap
lazy from importlib import metadata
lazy from importlib.util import spec_from_file_location

from . import clock, console

# Modules that programs from replit and from notebooks import only to clear the screen.
STUBS: dict[str, dict[str, Any]] = {
    "replit": {"clear": console.clear_screen},
    "IPython": {},
    "IPython.display": {"clear_output": lambda wait=False: console.clear_screen(), "display": print},
}
SEMAPHORE_BYTES = 64  # at least the size of a sem_t


def install(packages: dict[str, tuple[str, list[str]]], metadata_paths: list[str]) -> None:
    patches = {
        "asyncio": clock.patch_asyncio,
        "getpass": console.patch_getpass,
        "subprocess": console.patch_subprocess,
        "multiprocessing": _patch_multiprocessing,
        "multiprocessing.heap": lambda module: setattr(module.Arena, "_dir_candidates", []),
    }
    sys.meta_path.insert(sys.meta_path.index(PathFinder), PatchingFinder(patches))
    sys.meta_path.append(FallbackFinder(packages, metadata_paths))


class PatchingFinder:
    """Applies a patch to a standard module as soon as it has been imported, by whatever means."""

    def __init__(self, patches: dict[str, Callable[[Any], None]]) -> None:
        self._patches = patches

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        if name not in self._patches or not (spec := PathFinder.find_spec(name, path)):
            return None
        loader: Any = spec.loader
        real_exec_module = loader.exec_module

        def exec_module(module: ModuleType) -> None:
            real_exec_module(module)
            self._patches[name](module)

        loader.exec_module = exec_module
        return spec


class FallbackFinder:
    """Finds the third-party packages that a spec allows, and no others. It is also the loader of the stubs."""

    def __init__(self, packages: dict[str, tuple[str, list[str]]], metadata_paths: list[str]) -> None:
        self._packages = packages  # by top-level name: its file (none for a namespace package), and its directories
        self._metadata_paths = metadata_paths

    def find_distributions(self, context: Any = None) -> list[Any]:
        """Serve `importlib.metadata`, from which many packages read their own version."""
        distributions = [metadata.Distribution.at(path) for path in self._metadata_paths]
        if not (context and context.name):
            return distributions
        name = metadata.Prepared.normalize(context.name)  # type: ignore[attr-defined]
        return [each for each in distributions if each._normalized_name == name]  # type: ignore[attr-defined]

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._packages:
            loader: Any = self
            return ModuleSpec(name, loader, is_package=True) if name in STUBS else None
        origin, directories = self._packages[name]
        if origin:
            return spec_from_file_location(name, origin) if os.path.exists(origin) else None
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = list(directories)
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        def get_attribute(name: str) -> None:
            if name.startswith("__"):
                raise AttributeError(name)
            raise ModuleNotFoundError(f"No module named {module.__name__!r}", name=module.__name__)

        vars(module).update(STUBS[module.__name__], __getattr__=get_attribute)


def _patch_multiprocessing(module: Any) -> None:
    """Start processes by fork, and keep semaphores in anonymous memory: the sandbox has no sockets or /dev/shm."""
    contexts = module.context._concrete_contexts
    contexts.update(dict.fromkeys(contexts, contexts["fork"]))
    module.context._default_context._default_context = contexts["fork"]
    if sys.platform != "linux":
        return
    extension: Any = __import__("_multiprocessing")
    real_type, libc, mappings = extension.SemLock, ctypes.CDLL(None), []

    def make_semaphore(kind: int, value: int, max_value: int, name: str, unlink: bool) -> Any:
        mappings.append(memory := mmap.mmap(-1, SEMAPHORE_BYTES))
        address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        libc.sem_init(ctypes.c_void_p(address), 1, value)
        return real_type._rebuild(address, kind, max_value, None)

    make_semaphore.SEM_VALUE_MAX = real_type.SEM_VALUE_MAX  # type: ignore[attr-defined]
    extension.SemLock = make_semaphore
