"""What a run may read besides its own copy: the system's programs and libraries, and a spec's packages."""

import os
import re
import site
import sys
from glob import glob
from importlib.util import find_spec
from pathlib import Path
lazy from importlib import metadata

SYSTEM_PATH_PATTERNS = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include"),
    *("/usr/share/nodejs", "/usr/share/terminfo", "/usr/share/zoneinfo", "/usr/share/dict", "/usr/share/locale"),
    *("/etc/ld.so.cache", "/etc/java*", "/etc/mime.types"),
)
# Within this Python's prefix. Its `lib` also has other projects' packages, so only shared libraries are listed.
PREFIX_PATH_PATTERNS = ("lib/*.so*", "lib/*.dylib", "share/zoneinfo", "share/terminfo")

Packages = dict[str, tuple[str, list[str]]]  # by import name: its file (none for a namespace package), its directories


def list_readable_paths() -> list[str]:
    """Not all of /usr: people keep their own files in /usr/local, /usr/share and /usr/src."""
    library = os.path.dirname(os.__file__)
    patterns = [*SYSTEM_PATH_PATTERNS, *(f"{sys.base_prefix}/{pattern}" for pattern in PREFIX_PATH_PATTERNS)]
    paths = [path for pattern in patterns for path in glob(pattern)]
    paths += [library, f"{library}/lib-dynload", sys.executable, f"{sys.prefix}/pyvenv.cfg"]
    return sorted({os.path.realpath(path) for path in paths})


def list_hidden_paths() -> list[str]:
    """Return where the grader and its specs may be installed, which can be within a readable directory."""
    paths = [*site.getsitepackages([sys.prefix, sys.base_prefix]), str(Path(__file__).parents[1])]
    return sorted({os.path.realpath(path) for path in paths if os.path.exists(path)})


def find_packages(names: tuple[str, ...]) -> tuple[Packages, list[str]]:
    """Locate the import `names` with their dependencies, and the metadata directories of their distributions."""
    if not names:
        return {}, []
    names = tuple(name.partition(".")[0] for name in names)
    providers = metadata.packages_distributions()
    queue = [_normalize_name(project) for name in names for project in providers.get(name, [name])]
    metadata_paths = []
    for project in queue:
        for installed in metadata.distributions(name=project):
            metadata_paths += [os.path.realpath(path)] if (path := getattr(installed, "_path", None)) else []
            requirements = (line for line in installed.requires or () if "extra" not in line.partition(";")[2])
            queue += {_normalize_name(re.split(r"[^\w.-]", line)[0]) for line in requirements} - set(queue)
    provided = {name for name, projects in providers.items() if set(map(_normalize_name, projects)) & set(queue)}
    specs = [find_spec(name) for name in (provided | set(names)) - {"grader", "__pycache__"} if name.isidentifier()]
    packages = {}
    for spec in filter(None, specs):
        origin = os.path.realpath(spec.origin) if spec.origin and spec.has_location else ""
        directories = [os.path.realpath(path) for path in spec.submodule_search_locations or ()]
        if origin or directories:
            packages[spec.name] = origin, directories
    return packages, metadata_paths


def list_package_paths(packages: Packages) -> list[str]:
    paths = {path for origin, directories in packages.values() for path in directories or [origin]}
    # A wheel keeps its shared libraries beside its packages, in a directory that is named after the distribution.
    libraries = {library for parent in set(map(os.path.dirname, paths)) for library in glob(f"{parent}/*.libs")}
    return sorted(paths | libraries)


def _normalize_name(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()
