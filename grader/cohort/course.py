"""The scoring inputs that an output directory stores between runs."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.cohort.fingerprints import compute_spec_fingerprints
from grader.errors import InputError
from grader.intake.roster import Roster
from grader.scoring.points import Scheme, build_scheme
from grader.spec import load_specs
from grader.spec.model import Assignment


class RosterOptions(Struct, frozen=True):
    """The values of `--roster` and `--deadline`."""

    roster: Roster | None = None
    deadline: date | None = None
    previous_roster: Roster | None = None  # if set, `roster` is an edit of this one, and replaces no other


class Course(Struct, frozen=True):
    """Stored as `course.json`, so that a regraded student is scored like the others."""

    schemes: dict[str, Scheme] = {}
    roster: Roster | None = None  # the latest given
    deadline: date | None = None  # the latest given
    overrides: str = ""  # the path of the overrides file, if it is outside the output directory
    first_seen: dict[str, str] = {}  # by digest of a decision with no `code`: the code it was first applied to
    roster_file: tuple[str, str] | None = None  # the absolute path and the digest of `roster`
    # By assignment id, so that the dates for one assignment never rescore another.
    roster_options: dict[str, RosterOptions] = {}

    def get_overrides_path(self, output_directory: Path) -> Path:
        return Path(self.overrides) if self.overrides else output_directory / "overrides.yaml"

    def get_roster_options(self, assignment_id: str) -> RosterOptions:
        """A new assignment inherits the latest options, except that a late rule needs a roster of its own."""
        inherited = RosterOptions(None if self.schemes[assignment_id].late else self.roster, self.deadline)
        return self.roster_options.get(assignment_id, inherited)


def update_schemes(course: Course, assignments: Iterable[Assignment]) -> Course:
    schemes = {each.id: build_scheme(each, compute_spec_fingerprints(each)) for each in assignments}
    return replace(course, schemes=course.schemes | schemes)


def reload_schemes(course: Course, assignment_ids: Iterable[str]) -> Course:
    """Reread the specs of `assignment_ids`. A spec that has moved or does not load keeps its stored scheme."""
    for assignment_id in assignment_ids:
        if (scheme := course.schemes.get(assignment_id)) and scheme.folder:
            with suppress(InputError):
                course = update_schemes(course, load_specs(Path(scheme.folder), only=scheme.id).values())
    return course


def apply_roster_options(course: Course, assignment_ids: Iterable[str], given: RosterOptions) -> Course:
    """Bind the `given` options to `assignment_ids`. An option that was not given keeps its stored value."""
    roster_options = dict(course.roster_options)
    for assignment_id in assignment_ids:
        stored = course.get_roster_options(assignment_id)
        is_replaced = given.roster and (not given.previous_roster or stored.roster in (None, given.previous_roster))
        roster_options[assignment_id] = RosterOptions(
            given.roster if is_replaced else stored.roster, given.deadline or stored.deadline
        )
    return replace(course, roster_options=roster_options)
