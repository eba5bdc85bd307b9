"""Runs students' programs: confined, on a terminal, with seeded draws and a virtual clock."""

lazy from grader.runner.canary import require_protections
lazy from grader.runner.host import Host
lazy from grader.runner.languages import Language, ToolchainNotInstalledError
lazy from grader.runner.records import Draw, Function, InputUse, Parameter, Turn, Write
lazy from grader.runner.run import Run
lazy from grader.runner.service import Service

__all__ = [
    "Draw",
    "Function",
    "Host",
    "InputUse",
    "Language",
    "Parameter",
    "Run",
    "Service",
    "ToolchainNotInstalledError",
    "Turn",
    "Write",
    "require_protections",
]
