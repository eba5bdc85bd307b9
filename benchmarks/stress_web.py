"""The web apps' part of `stress.py`. Each function starts its own server on loopback, and returns what went wrong."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path

import psutil
from common import build_grade_command, run_command
from web_client import WebClient, run_server

from grader.cohort.output import read_results

CLIENT_COUNT = 8
MAX_DECISION_COUNT = 40
MAX_PAGE_BYTES = 500_000


def find_remaining_processes(processes: Sequence[psutil.Process]) -> Iterator[str]:
    _, running = psutil.wait_procs(processes, timeout=10)
    return (f"process {process.pid} remains" for process in running if process.status() != psutil.STATUS_ZOMBIE)


def stress_portal(problem: str, sources: Sequence[str], faulty_sources: Sequence[str]) -> list[str]:
    """Check `sources` one at a time, and then concurrently among `faulty_sources`. Their pages must not differ."""
    with run_server("portal") as (server, url), ThreadPoolExecutor(CLIENT_COUNT) as executor:

        def check_source(source: str) -> str:
            client = WebClient(url)
            return client.request("/", source=source, problem=problem).replace(client.read_fields("csrf")[0], "")

        expected_pages = list(map(check_source, sources))
        pages = list(executor.map(check_source, [*faulty_sources, *sources]))
        processes = server.children(recursive=True)
        server.kill()
    pairs = zip(expected_pages, pages[len(faulty_sources) :], strict=True)
    return [
        *(
            f"portal: program {index} has another result under load"
            for index, (expected, actual) in enumerate(pairs)
            if get_main_element(actual) != get_main_element(expected)
        ),
        *(f"portal: page {index} is too large" for index, page in enumerate(pages) if len(page) > MAX_PAGE_BYTES),
        *find_remaining_processes(processes),
    ]


def get_main_element(html: str) -> str:
    """Return the content of a page, without its scripts and styles, whose nonces differ between requests."""
    return re.findall(r"(?s)<main.*</main>", html)[0]


def stress_review(cohort: Path, output_directory: Path) -> list[str]:
    """Decide concurrently during a regrade, then kill the server. No decision that it acknowledged may be lost."""
    student_ids = [student.id for student in read_results(output_directory).students[:MAX_DECISION_COUNT]]
    with run_server("review", "--out", output_directory) as (server, url), ThreadPoolExecutor(CLIENT_COUNT) as executor:

        def decide_first_criterion(student_id: str) -> None:
            client = WebClient(url)
            html = client.request(f"/student?id={student_id}")
            client.request(unescape(re.findall(r'class="verdict-row[^"]*" href="([^"]*)"', html)[0]))
            client.request(client.url, action="fail", comment=student_id, version=client.read_fields("version"))

        regrade = executor.submit(run_command, build_grade_command(cohort, "--out", output_directory))
        list(executor.map(decide_first_criterion, student_ids))
        processes = server.children(recursive=True)
        server.kill()
        regrade.result()
    run_command(build_grade_command("override", "--out", output_directory))
    decided_ids = {
        student.id
        for student in read_results(output_directory).students
        for assignment in student.assignments
        for problem in assignment.problems
        for criterion in problem.criteria
        if criterion.override and criterion.override.comment == student.id
    }
    return [
        *(f"review: the decision on {student_id} was lost" for student_id in sorted({*student_ids} - decided_ids)),
        *find_remaining_processes(processes),
    ]
