"""The languages that can be run, and their file name suffixes."""

from msgspec import Struct

from grader.errors import GraderError


class ToolchainNotInstalledError(GraderError):
    """A toolchain is missing. The message says what to install."""


class Language(Struct, frozen=True):
    name: str
    suffixes: tuple[str, ...]
    tools: tuple[str, ...] = ()  # the commands that it needs
    install_hint: str = ""
    steerable: bool = False  # a pick selects a known value, which is not so for C's `rand() % n`
    callable: bool = False  # its functions can be called


PYTHON = Language("Python", (".py", ".pyw"), steerable=True, callable=True)
JAVA = Language(
    "Java", (".java",), ("javac", "java"), "on Debian or Ubuntu: apt install default-jdk-headless", steerable=True
)
C = Language("C", (".c",), ("gcc",), "on Debian or Ubuntu: apt install gcc libc6-dev")
CPP = Language("C++", (".cpp", ".cc", ".cxx"), ("g++",), "on Debian or Ubuntu: apt install g++")
JAVASCRIPT = Language(
    "JavaScript", (".js", ".mjs", ".cjs"), ("node",), "install Node.js 26 from nodejs.org", steerable=True
)
LANGUAGES = (PYTHON, JAVA, C, CPP, JAVASCRIPT)


def detect_language(name: str) -> Language | None:
    """Go by the suffix of `name`, in any case, and ignore the .txt that some editors append."""
    name = name.lower().removesuffix(".txt")
    return next((language for language in LANGUAGES if name.endswith(language.suffixes)), None)
