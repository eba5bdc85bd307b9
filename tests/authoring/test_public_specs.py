from pathlib import Path

from msgspec.structs import replace

from grader.authoring.public_specs import write_public_specs
from grader.cohort import grade_path
from grader.judging import load_judge
from grader.spec import load_specs


def test_nothing_hidden_reaches_the_copy_and_no_pass_is_claimed_for_it(course, write_file):
    course.write_text(course.read_text().replace("input: [40]", "hidden: true, input: [73519]") + "# try 73519\n")
    write_file("specs/cs/fare.py", "print(73519)")
    write_file("specs/cs/fare.yaml.bak", course.read_text())
    assert write_public_specs(list(load_specs(Path("specs")).values()), Path("kit")) == 1
    assert not [path for path in Path("kit").rglob("*.*") if "73519" in path.read_text()]
    student = grade_path(Path("reference/cs/fare/right.py"), list(load_specs(Path("kit")).values()), problem="fare")
    (result,) = student.assignments[0].problems
    assert ([criterion.verdict for criterion in result.criteria], result.hidden_cases) == (["pass", "review"], 1)


def test_the_bundled_specs_are_copied_whole(tmp_path):
    bundled = load_specs()
    assert write_public_specs(list(bundled.values()), tmp_path) == 0
    for name, copy in load_specs(tmp_path).items():
        problems = tuple(replace(problem, folder=bundled[name].folder) for problem in copy.problems)
        assert replace(copy, problems=problems, folder=bundled[name].folder) == bundled[name]
        assert all(load_judge(problem) for problem in copy.problems if problem.referee)
