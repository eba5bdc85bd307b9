"""The typed form of the tutor's YAML, and its loader."""

from grader.spec.convert import read_yaml
from grader.spec.loader import get_bundled_specs_directory, load_problem, load_specs

__all__ = ["get_bundled_specs_directory", "load_problem", "load_specs", "read_yaml"]
