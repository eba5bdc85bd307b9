"""`grade gradebook`, on sample exports of each LMS."""

import csv
import io
from zipfile import ZipFile

import msgspec
import pytest
from msgspec.structs import replace

from grader.results import LatePenalty, Override, StudentResult
from tests.cohort.workspace import DOUBLE_SMALL, PERFECT, Workspace, write_tree, write_zip
from tests.report.course import run_cli
from tests.report.samples import make_assignment, make_criterion, make_problem, make_results, make_student

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (76),Course (77),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,4.00,(read only)
"Sample, Zoë",4021,007,zoe@example.edu,A,9.50,,95.00
"Sample, Sam",4022,008,sam1@example.edu,A,EX,,
"Sample, Sam",4023,009,sam2@example.edu,B,,,
"""
MOODLE = """\
Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments
Participant 4021,Zoë Sample,Submitted,,100.00,Yes,-,
Participant 4022,Sam Sample,Submitted,,100.00,Yes,-,"Good, on
the whole"
Participant 4023,Sam Sample,Submitted,,100.00,No,-,
"""
BLACKBOARD = """\
Last Name,First Name,Username,Student ID,Course [Total Pts: 20 Score] |41,Grading Notes,Notes Format,\
Feedback to Learner,Feedback Format,Total [Total Pts: up to 20 Score] |40
Sample,Zoë,zoe,9001,Needs Grading,,,,,
Sample,Sam,sam1,9002,Needs Grading(15.00),,,,,
Sample,Sam,sam2,9003,,,,<p>Autograder: 0 of 4 points.</p>,HTML,
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Course Points Grade <Numeric MaxPoints:25 Weight:10>,End-of-Line Indicator
#4022,#zoe,Sample,Zoë,,#
#4021,#sam1,Sample,Sam,,#
#4023,#sam2,Sample,Sam,,#
"""


def make_lms_student(name, lms_id="", second="pass", **fields):
    """Two criteria of two points each: one passes, and the other has the verdict `second`."""
    criteria = make_criterion("a", "pass"), make_criterion("b", second, **fields)
    return make_student(*criteria, id=f"{name}{lms_id}", name=name, lms_id=lms_id)


ZOE, SAM, OTHER_SAM = (
    make_lms_student("samplezoë", "4021"),
    make_lms_student("samplesam", "4022", "fail"),
    make_lms_student("samplesam", "4023"),
)


@pytest.fixture
def fill(tmp_path, capsys):
    """A function that returns the filled file's rows (None if the export was rejected) and the command's output."""

    def run_gradebook(export, students, *options):
        content = export.encode() if isinstance(export, str) else export
        (tmp_path / "results.json").write_bytes(msgspec.json.encode(make_results(*students)))
        (tmp_path / "lms.csv").write_bytes(content)
        status = run_cli("gradebook", tmp_path / "lms.csv", "--out", tmp_path, *options)
        assert (tmp_path / "lms.csv").read_bytes() == content
        assert status in (0, 2)
        filled = None if status else parse_rows((tmp_path / "lms-filled.csv").read_text("utf-8-sig"))
        return filled, "".join(capsys.readouterr())

    return run_gradebook


def parse_rows(text):
    return list(csv.reader(io.StringIO(text), skipinitialspace=True))


def get_grades(filled):
    return [row[6] for row in filled[3:]]


def test_canvas_rows_match_by_id_and_other_cells_are_unchanged(fill):
    expected = parse_rows(CANVAS)
    expected[3][6], expected[4][6], expected[5][6] = "4", "2", "4"
    assert fill(CANVAS, [OTHER_SAM, SAM, ZOE])[0] == expected


def test_moodle_grades_are_scaled_and_locked_rows_are_skipped(fill):
    filled, output = fill(MOODLE, [ZOE, SAM, OTHER_SAM])
    assert [row[3] for row in filled[1:]] == ["100", "50", ""]
    assert filled[2][-1] == "Good, on\nthe whole"
    assert "scaled from 4 to 100" in output
    assert "samplesam4023: the grade is locked" in output


def test_localised_worksheet_requires_column_option(fill):
    german = "ID;Vollständiger Name;Status;Bewertung;Bestwertung\nTeilnehmer/in4022;Sam Sample;;;5,00\n"
    assert "--column" in fill(german, [SAM])[1]
    assert fill(german, [SAM], "--column", "Bewertung")[0][1][3] == "2.5"


@pytest.mark.parametrize(
    ("pending_student", "reason"),
    [
        (make_lms_student("samplesam", "4022", "review"), "2 points pending"),
        (make_lms_student("samplesam", "4022", "error"), "2 points pending"),
        (
            make_lms_student("samplesam", "4022", override=Override("review", "", stale=True)),
            "changed since an override",
        ),
        (replace(SAM, refused="Too large"), "latest submission was not graded"),
        (replace(SAM, assignments=(replace(SAM.assignments[0], partial=True),)), "only some of the problems"),
        (StudentResult("sam", "samplesam", (), lms_id="4022", refused="Too large"), "Too large"),
    ],
)
def test_non_final_grade_is_skipped(fill, pending_student, reason):
    filled, output = fill(CANVAS, [ZOE, pending_student])
    assert get_grades(filled) == ["4", "", ""]
    assert reason in output


def test_directory_matches_by_unique_name_or_login(fill):
    filled, output = fill(
        CANVAS, [make_lms_student("Zoe Sample"), make_lms_student("Sam Sample"), make_lms_student("nobody")]
    )
    assert get_grades(filled) == ["4", "", ""]
    assert "Sam Sample: could be row 5 or 6" in output
    assert "nobody: matches no row" in output
    assert get_grades(fill(CANVAS, [make_lms_student("sam2")])[0]) == ["", "", "4"]


def test_conflicting_matches_are_skipped(fill):
    filled, output = fill(CANVAS, [ZOE, make_lms_student("zoe"), make_lms_student("Team Red", "4022"), OTHER_SAM])
    assert get_grades(filled) == ["", "", "4"]
    assert "as another student does" in output
    assert "that row names Sample, Sam" in output


def test_overwrite_replaces_existing_grades_except_excused(fill):
    everyone = [ZOE, SAM, OTHER_SAM]
    filled, output = fill(CANVAS, everyone, "--column", "essay")
    assert [row[5] for row in filled[3:]] == ["9.50", "EX", "10"]
    assert "--overwrite makes it 10" in output
    assert [row[5] for row in fill(CANVAS, everyone, "--column", "76", "--overwrite")[0][3:]] == ["10", "EX", "10"]


def test_problem_option_fills_its_own_column(fill):
    work = make_assignment(
        make_problem(make_criterion("a", "pass"), id="essay"), make_problem(make_criterion("a", "review"))
    )
    filled, _ = fill(CANVAS, [replace(OTHER_SAM, assignments=(work,))], "--problem", "essay")
    assert filled[5][5:7] == ["10", ""]


def test_csv_variants_give_the_same_grades(fill):
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(
        [["My class"], [], *parse_rows(CANVAS.replace("4.00", '"4,00"')), [""] * 8]
    )
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        filled, _ = fill(text.getvalue().encode(encoding), [ZOE, SAM])
        assert (filled[0][0], filled[3][0], get_grades(filled)) == ("Student", "Sample, Zoë", ["4", "2", ""])


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        ("name,mark\nZoë,\n", "Student and ID"),
        (CANVAS.replace("Course (77)", "Quiz (77)"), "Choose with --column: Essay (76); Quiz (77)"),
        (CANVAS.replace("Essay", "Course"), "several columns"),
        (CANVAS.replace("4.00", '"1,000"'), "row 3: the maximum '1,000'"),
        (CANVAS.replace('"Sample, Zoë"', "Sample, Zoë"), "row 4: has more cells"),
        (CANVAS.replace("4021", "1"), "no grade could be filled"),
        (MOODLE.replace("Maximum Grade", "Scale"), "graded on a scale"),
        (CANVAS.replace("Points Possible", ""), "has no Points Possible row"),
        (BLACKBOARD.replace("20 Score", "20 Letter"), "Set its primary display to Score"),
        (BRIGHTSPACE.replace("MaxPoints:25", ""), "has no maximum"),
        (BRIGHTSPACE.replace("Points Grade", "Weighted Grade"), "has no Points Grade column"),
        ("Username,Course Points Grade <Numeric MaxPoints:5>\n#x,\n", "no Last Name and First Name columns"),
    ],
)
def test_invalid_export_error_names_the_cause(fill, export, cause):
    filled, output = fill(export, [ZOE])
    assert filled is None
    assert cause in output


def test_blackboard_rows_match_by_username(fill):
    students = [make_lms_student("zoe", "ZOE"), make_lms_student("S", "sam1"), make_lms_student("S", "sam2", "fail")]
    filled, output = fill(BLACKBOARD, students)
    assert [row[4] for row in filled] == [parse_rows(BLACKBOARD)[0][4], "20", "Needs Grading(15.00)", "10"]
    assert filled[1][7:9] == ["Autograder: 4 of 4 points.", "HTML"]
    assert filled[3][7].startswith("Autograder: 2 of 4 points.<br>")
    assert "--overwrite makes it 20" in output


def test_brightspace_rows_match_by_name_and_never_by_download_id(fill):
    filled, output = fill(BRIGHTSPACE, [make_lms_student("Zoë Sample", "4021"), make_lms_student("Sam Sample", "4023")])
    assert [row[4:] for row in filled[1:]] == [["25", "#"], ["", "#"], ["", "#"]]
    assert "could be row 3 or 4" in output
    assert "No grade for 2 rows that no result matches: Sample Sam; Sample Sam." in output


def test_blind_marking_download_matches_worksheet_with_names(fill):
    assert fill(MOODLE, [make_lms_student("Participant", "4021")])[0][1][3] == "100"
    german = "ID,Status,Bewertung,Bestwertung\nTeilnehmer/in7,Abgegeben,,8\n"
    assert fill(german, [make_lms_student("Teilnehmerin", "7")], "--column", "Bewertung")[0][1][2] == "8"


def test_repository_names_match_logins(fill):
    filled, _ = fill(CANVAS, [make_lms_student("lab-1-zoe"), make_lms_student("lab-1-sam2", second="fail")])
    assert get_grades(filled) == ["4", "", "2"]


def test_canvas_file_has_no_byte_order_mark(fill, tmp_path):
    fill("\ufeffLastName,FirstName,ID,Course (7)\nPoints Possible,,,4\nSample,Zoë,4021,\n", [ZOE])
    assert (tmp_path / "lms-filled.csv").read_bytes().startswith(b"LastName,")


def test_large_cell_is_preserved(fill):
    assert len(fill(MOODLE.replace("Submitted", "x" * 300_000), [ZOE])[0][1][2]) == 300_000


def test_feedback_has_partial_points_and_penalty_and_escapes_student_text(fill):
    criteria = (
        make_criterion("a", "fail", 'It printed <b>"=1;@2.', earned=0.5, hint="Count again."),
        make_criterion("b", "fail", "secret-input", hidden=True),
        make_criterion("c", "fail", "superseded", earned=1.5, override=Override("review", "Clear names.", points=1.5)),
    )
    assignment = replace(make_assignment(make_problem(*criteria)), points=1.5, late=LatePenalty(1, 0.5))
    filled, _ = fill(MOODLE, [replace(ZOE, assignments=(assignment,))])
    assert filled[1][3] == "25"
    assert filled[1][-1].split("<br>") == [
        "Autograder: 1.5 of 6 points.",
        "Late penalty: 0.5 points.",
        "The game: The a is right (0.5/2). It printed &lt;b&gt;&quot;<wbr>=1;<wbr>@2. Hint: Count again.",
        "The game: The b is right (0/2). It failed on a case that your tutor keeps hidden. "
        "Try inputs other than the examples.",
        "The game: The c is right (1.5/2). Clear names.",
    ]


@pytest.mark.slow
def test_canvas_feedback_zip_has_only_final_grades(tmp_path):
    workspace = Workspace(tmp_path)
    uploads = {f"ann_1_{50 + index}_{name}": source for index, (name, source) in enumerate(PERFECT.items())}
    uploads |= {"bob_2_60_double.py": DOUBLE_SMALL, "cyd_3_70_double.pdf": ""}
    workspace.grade(write_zip(tmp_path / "download.zip", uploads))
    write_tree(tmp_path, {"lms.csv": "Student,ID,Sums (7)\nPoints Possible,,4\nAnn,1,\nBob,2,\nCyd,3,\n"})
    assert run_cli("gradebook", tmp_path / "lms.csv", "--out", workspace.out) == 0
    with ZipFile(workspace.out / "lms-feedback.zip") as archive:
        assert archive.namelist() == ["student_1_51_feedback.txt", "student_2_60_feedback.txt"]
        assert archive.read("student_2_60_feedback.txt").decode().endswith("Adder: not handed in.\n")


@pytest.mark.slow
def test_roster_links_download_names_to_usernames(tmp_path):
    workspace = Workspace(tmp_path)
    files = {f"1-8 - Ada Sample - Jun 20, 2030 900 AM/{name}": source for name, source in PERFECT.items()}
    export = "Username,Sums Points Grade <Numeric MaxPoints:10>\n#as1,\n"
    write_tree(tmp_path, {"roster.csv": "Name,Username\nAda Sample,as1\n", "lms.csv": export})
    workspace.grade(write_zip(tmp_path / "download.zip", files), "--roster", tmp_path / "roster.csv")
    assert run_cli("gradebook", tmp_path / "lms.csv", "--out", workspace.out) == 0
    assert parse_rows((workspace.out / "lms-filled.csv").read_text())[1] == ["#as1", "10"]
