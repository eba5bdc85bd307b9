"""`grade doctor`: report the active sandbox protections and the installed toolchains."""

import argparse
import os
import platform
import sys
import textwrap

from grader.errors import InputError
from grader.runner import ToolchainNotInstalledError, require_protections
from grader.runner.canary import PROTECTION_DESCRIPTIONS, detect_protections
from grader.runner.languages import LANGUAGES
from grader.runner.toolchains import query_version
from grader.runner.zygote import get_max_landlock_version
lazy from grader.runner.inside import landlock, seccomp  # Linux only


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """`grade doctor` has no options of its own."""


def run(args: argparse.Namespace) -> int:
    print(f"{platform.system()} {platform.release()}, as {'root' if os.geteuid() == 0 else 'an ordinary user'}")
    print(_describe_confinement())
    print("\nProtections, each tried just now")
    active_protections = detect_protections()
    for name, description in PROTECTION_DESCRIPTIONS.items():
        if name != "private files" or "files" not in active_protections:  # the fallback for "files"
            label = f"  {'yes' if name in active_protections else 'NO':4}{name:15}"
            print(textwrap.fill(description, 79, initial_indent=label, subsequent_indent=" " * len(label)))
    print("\nLanguages")
    for language in LANGUAGES:
        try:
            print(f"  yes {language.name:15}{query_version(language)}")
        except ToolchainNotInstalledError:
            print(f"  NO  {language.name:15}{language.install_hint}")
    try:
        require_protections()
    except InputError:
        print("\nOther people's programs will be refused here. `grade check`, for your own, still works.")
        return 1
    condition = (
        "" if "files" in active_protections else ", if the specs, submissions and reports are closed to other users"
    )
    print(f"\nOther people's programs can be graded here{condition}.")
    return 0


def _describe_confinement() -> str:
    if sys.platform != "linux":
        return "Confinement: sandbox-exec, which has not been tested on a real Mac"
    version = min(landlock.get_abi_version(), get_max_landlock_version())
    landlock_status = f"Landlock version {version}" if version else "no Landlock (it needs Linux 5.13 or later)"
    seccomp_status = (
        "libseccomp" if seccomp.is_available else "no libseccomp (on Debian or Ubuntu: apt install libseccomp2)"
    )
    return f"Confinement: {landlock_status}, {seccomp_status}"
