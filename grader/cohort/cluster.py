"""Grades submissions on a Dask cluster. No shared disk is needed: each job carries its files and the specs."""

import logging
import tempfile
import threading
from collections.abc import Generator, Iterable
from contextlib import ExitStack
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from grader.cohort.cache import compute_code_version, compute_machine_version, read_spec_files
from grader.cohort.fingerprints import compute_digest
from grader.cohort.grade_submission import grade_submission_to_json
from grader.cohort.plan import Plan
from grader.cohort.submission_result import Job, SubmissionResult, build_failure_result
from grader.cohort.temporary_directory import use_temporary_directory
from grader.errors import GraderError, InputError
from grader.intake import SubmissionFiles
from grader.intake.submission import write_files
from grader.runner import require_protections
from grader.spec import load_specs

if TYPE_CHECKING:
    from distributed import Future

TIMEOUT_SECONDS = 30  # to wait for a worker or a finished result
_JOBS_PER_WORKER = 4  # submitted in advance

_job_lock = threading.Lock()  # a worker's threads share one uid for students' runs
_plans: dict[str, Plan] = {}
_worker_resources = ExitStack()  # never closed, so they last as long as the worker process


class SerializedPlan(msgspec.Struct, frozen=True):
    """A `Plan` with its specs as file contents, for sending to a worker."""

    specs: dict[str, bytes]
    settings: Plan  # without its assignments
    code: str
    protections: tuple[str, ...] = ()  # required of every worker, including one that joins later


class Cluster(ExitStack):
    def __init__(self, plan: Plan, address: str) -> None:
        super().__init__()
        try:
            import distributed
        except ImportError:
            raise InputError("--cluster needs Dask: pip install 'playgrade[cluster]'") from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self.dask: Any = distributed
        self.address = address
        try:
            self.client = self.enter_context(self.dask.Client(address, timeout=10, set_as_default=False))
            self.client.wait_for_workers(1, timeout=TIMEOUT_SECONDS)
            serialized_plan = SerializedPlan(
                read_spec_files(plan), Plan((), seed=plan.seed, sandbox=plan.sandbox), compute_code_version()
            )
            worker_checks = list(self.client.run(_check_worker, serialized_plan, plan.get_packages()).values())
        except (OSError, ValueError, ImportError, InputError) as error:
            self.close()
            raise InputError(f"the cluster at {address} cannot be used: {error}") from None
        self.protections = tuple(
            each
            for each in worker_checks[0][0]
            if all(each in active_protections for active_protections, _ in worker_checks)
        )
        self.machine = compute_digest(sorted({machine for _, machine in worker_checks}))
        self.serialized_plan = msgspec.structs.replace(serialized_plan, protections=self.protections)
        self.scope = plan.assignment, plan.problem

    def run(self, jobs: Iterable[Job]) -> Generator[tuple[str, SubmissionResult]]:
        jobs = iter(jobs)
        pending: dict[Future[bytes], str] = {}
        idle_seconds = 0
        with self:
            while True:
                worker_count = self._count_workers()
                for job in islice(jobs, max(0, _JOBS_PER_WORKER * max(worker_count, 1) - len(pending))):
                    pending[
                        self.client.submit(
                            _grade_on_worker, job.submission_files, self.serialized_plan, *self.scope, pure=False
                        )
                    ] = job.student_id
                if not pending:
                    return
                try:
                    with self.client.as_current():
                        done = self.dask.wait(list(pending), timeout=1, return_when="FIRST_COMPLETED").done
                except TimeoutError:
                    done = ()
                idle_seconds = 0 if worker_count else idle_seconds + 1
                if idle_seconds > TIMEOUT_SECONDS:
                    raise GraderError(f"the cluster at {self.address} has no workers left. Run again to resume")
                yield from ((pending.pop(future), _read_result(future)) for future in done)

    def _count_workers(self) -> int:
        try:
            return len(self.client.nthreads())
        except Exception as error:
            raise GraderError(f"lost the cluster at {self.address} ({error}). Run again to resume") from None


def _read_result(future: Future[bytes]) -> SubmissionResult:
    try:
        return msgspec.json.decode(future.result(TIMEOUT_SECONDS), type=SubmissionResult)
    except Exception as error:
        return build_failure_result(f"a worker reported {type(error).__name__}: {error}")


def _check_worker(serialized_plan: SerializedPlan, packages: Iterable[str] = ()) -> tuple[tuple[str, ...], str]:
    """Run on a worker: return the protections that its canary check verifies, and its machine version."""
    if compute_code_version() != serialized_plan.code:
        raise InputError("a worker has another version of playgrade: install the same one there")
    active_protections = require_protections() if serialized_plan.settings.sandbox else ()
    if missing := [each for each in serialized_plan.protections if each not in active_protections]:
        raise InputError(f"a worker's sandbox lacks {', '.join(missing)}")
    return active_protections, compute_machine_version(packages, active_protections)


@cache
def _open_worker_directory() -> Path:
    """Return the directory of this worker's specs and submissions. It is deleted even if the worker is killed."""
    return _worker_resources.enter_context(use_temporary_directory())


def _grade_on_worker(
    submission_files: SubmissionFiles, serialized_plan: SerializedPlan, assignment: str | None, problem: str | None
) -> bytes:
    key = compute_digest((serialized_plan, assignment, problem))[:24]
    with _job_lock:
        if key not in _plans:
            _check_worker(serialized_plan)
            specs = Path(tempfile.mkdtemp(prefix="specs-", dir=_open_worker_directory()))
            write_files(serialized_plan.specs, specs)
            _plans[key] = Plan(
                tuple(load_specs(specs).values()),
                assignment,
                problem,
                serialized_plan.settings.seed,
                serialized_plan.settings.sandbox,
            )
        return grade_submission_to_json(submission_files, _plans[key])
