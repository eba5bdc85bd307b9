"""grade schema: the JSON Schema of the spec files."""

import argparse
import json

from grader.spec.schema import build_spec_schema


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> int:
    print(json.dumps(build_spec_schema(), indent=2))
    return 0
