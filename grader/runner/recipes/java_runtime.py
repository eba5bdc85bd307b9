"""What every Java program shares: the compiled shims, and a class data archive that halves the JVM's start-up.

Both are built once for each JDK, outside the sandbox and from the grader's own sources, and kept in the user's cache.
"""

import atexit
import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import suppress
from fcntl import LOCK_EX, flock
from functools import cache
from pathlib import Path

from grader.errors import GraderError
from grader.runner import toolchains
from grader.runner.languages import JAVA
from grader.runner.recipes.recipe import SHIMS

# Tuned for start-up time: most runs last a tenth of a second.
JVM_FLAGS = (
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions", "-Xlog:disable", "-Xms16m", "-Xrs"),
    *("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:CompileThresholdScaling=10", "-XX:ArchiveRelocationMode=0"),
    *("-XX:-UsePerfData", "-XX:-UseContainerSupport", "-XX:+DisableAttachMechanism", "-XX:-BytecodeVerificationRemote"),
)
COMPILER_FLAGS = ("-encoding", "UTF-8", "-nowarn", "-proc:none", "-XDstringConcat=inline", "-g:source,lines")
ARCHIVE_NAME = "classes.jsa"
WARMUP_ENVIRONMENT = {"PLAYGRADE_SEED": "0", "PLAYGRADE_NOW": "0", "PLAYGRADE_DESCRIBE": "", "PLAYGRADE_RULES": ""}


def get_runtime_directory() -> Path:
    """Return the directory for the installed JDK, which is empty until `build_runtime` is called."""
    directory = _get_cache_directory() / _compute_version(toolchains.get_fingerprints([JAVA])[JAVA.name])
    directory.mkdir(exist_ok=True)
    return directory


def build_runtime() -> Path:
    """Return the directory that has `playgrade/*.class` and, if the installed JDK can make one, the archive."""
    directory = get_runtime_directory()
    with open(directory / "lock", "w") as lock:
        flock(lock, LOCK_EX)
        if not (directory / "complete").exists():
            _build_files(toolchains.find_tools(JAVA), directory)
            (directory / "complete").touch()
    return directory


def _build_files(tools: dict[str, str], directory: Path) -> None:
    def run_tool(*command: object) -> subprocess.CompletedProcess[str]:
        words = list(map(str, command))
        return subprocess.run(words, cwd=directory, env=WARMUP_ENVIRONMENT, capture_output=True, text=True, input="")

    compiler_flags = [f"-J{flag}" for flag in (*JVM_FLAGS, "-XX:DumpLoadedClassList=compiler.list")]
    result = run_tool(tools["javac"], *compiler_flags, *COMPILER_FLAGS, "-d", ".", *SHIMS.glob("*.java"))
    if result.returncode:
        raise GraderError(f"{tools['javac']} cannot compile the grader's Java classes: {result.stderr[:500]}")
    warmup = ("-cp", ".", "-Dplaygrade.main=playgrade.Warmup", "playgrade.Shim")
    run_tool(tools["java"], *JVM_FLAGS, "-XX:DumpLoadedClassList=program.list", *warmup)
    lines = [line for path in directory.glob("*.list") for line in path.read_text().splitlines()]
    # Only the JDK's own classes, without the ids that number each list separately.
    names = dict.fromkeys(re.sub(r" id: \d+$", "", line) for line in lines if not re.search("playgrade|^@cp", line))
    (directory / "classes.txt").write_text("\n".join(names) + "\n")
    dump_flags = ("-Xshare:dump", "-XX:SharedClassListFile=classes.txt", f"-XX:SharedArchiveFile={ARCHIVE_NAME}")
    if run_tool(tools["java"], *dump_flags).returncode:
        (directory / ARCHIVE_NAME).unlink(missing_ok=True)


@cache
def _compute_version(jdk_fingerprint: str) -> str:
    sources = b"".join(path.read_bytes() for path in sorted(SHIMS.glob("*.java")))
    return f"java-{hashlib.sha256(jdk_fingerprint.encode() + sources).hexdigest()[:16]}"


@cache
def _get_cache_directory() -> Path:
    """Return the user's cache directory or, if that is not writable, a temporary one."""
    with suppress(OSError, RuntimeError):
        directory = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "playgrade").resolve()
        directory.mkdir(parents=True, exist_ok=True)
        if os.access(directory, os.W_OK):
            return directory
    directory = Path(tempfile.mkdtemp(prefix="playgrade-java-"))
    atexit.register(shutil.rmtree, directory, ignore_errors=True)
    return directory
