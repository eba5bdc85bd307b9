from datetime import date

import pytest

from grader.errors import InputError
from grader.intake import Submission
from grader.intake.roster import Roster, Row, read_roster
from grader.intake.roster_matching import match_roster

CLEAN = "Name,Hours,Date handed in\nJosé Núñez,42.5,2030-03-25\nAnn Lee,,2030-03-04\n"
EXPECTED_ROWS = [("José Núñez", 42.5, date(2030, 3, 25)), ("Ann Lee", None, date(2030, 3, 4))]


@pytest.fixture
def read_rows(tmp_path):
    def read_rows(content, order=None):
        (tmp_path / "roster.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return [(row.name, row.hours, row.handed_in) for row in read_roster(tmp_path / "roster.csv", order).rows]

    return read_rows


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("42.5", "4.25E+01") + "# exported today\n---\n",
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("42.5", "42,5"),
        "Class 4B,,\n,,\n" + CLEAN + ",,\nTotal,42.5,\n",
        CLEAN.replace(",", " , ").replace("42.5", "42:30").replace(" ,  , ", " , n/a , "),
        CLEAN.replace("2030-03-25", "25/03/2030 23:59").replace("2030-03-04", "4/3/30"),
        CLEAN.replace("2030-03-25", "3/25/2030").replace("2030-03-04", "3/4/2030 9:05 PM"),
        CLEAN.replace("2030-03-25", '"Monday, 25th March 2030, 11:59 PM"').replace("2030-03-04", "Mar 4 2030"),
        CLEAN.replace("2030-03-25", "2030-03-25T10:00:00+01:00").replace("2030-03-04", "47546"),
        "SUBMITTED,Surname,First name,Time spent (h),Notes\n25-Mar-30,Núñez,José,42.5 h,x\n20300304,Lee,Ann\n",
    ],
)
def test_csv_variants_give_the_same_rows(read_rows, content):
    assert read_rows(content) == EXPECTED_ROWS


@pytest.mark.parametrize(
    "name", ["Łukasz Żółć", "李明", "Zoë O’Neil", "Åsa", "Zoë 李明 Núñez 王芳", "Nguyễn Thị Ánh", "Ωμέγα 🙂"]
)
def test_utf8_names_are_decoded(read_rows, name):
    assert read_rows(f"Name\n{name}\n") == [(name, None, None)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Name,Date\nAnn,2030-03-25\n\nBob,03/04/2030", r"row 4: '03/04/2030' could be 2030-03-04 or 2030-04-03"),
        ("Name,Date\nAnn,25/03/2030\nBob,03/25/2030\nCy,03/04/2030", "row 4: .* could be"),
        ("Name,Date\nAnn,25 March", "row 2: '25 March' is not a date"),
        ("Name,Date\nAnn,2030-02-30", "row 2: .* is not a date"),
        ("Name,Hours\nAnn,-3", "row 2: '-3' is not a number of hours"),
        ("Name,Hours\nAnn,<50", "row 2: '<50' is not a number of hours"),
        ("Name,Hours\nAnn,42,5", "row 2: it has more cells"),
        ('Name,Hours\n"Ann,4\nBob,5', "row 2 has a quotation mark out of place"),
        ("Name,Hours\n,4", "row 2: it has no name"),
        ("Name,Hours,Hours\nAnn,4,5", "both 'Hours' and 'Hours'"),
        ("Ann,4\nBob,5", "a header with a column called Name"),
        (b"PK\x03\x04", "is a workbook"),
    ],
)
def test_invalid_roster_error_names_the_row(read_rows, content, message):
    with pytest.raises(InputError, match=rf"roster\.csv.*{message}"):
        read_rows(content)


def test_date_order_option(read_rows):
    assert read_rows("Name,Date\nAnn,03/04/2030", "dmy") == [("Ann", None, date(2030, 4, 3))]


def match_rows(rows, students):
    roster = Roster("roster.csv", tuple(Row(n, *row, hours=n) for n, row in enumerate(rows, 2)))
    roster_match = match_roster(roster, [Submission(f"{s}-{i}" if i else s, s, "", (), i) for s, i in students])
    return {student: row.number for student, row in roster_match.rows.items()}, roster_match


def test_name_variants_match():
    students = [("nunezjose", "7"), ("Ann Lee", "8"), ("mary_van_dyke", ""), ("ab123", ""), ("anon", "x9")]
    rows = [("José Núñez", "8"), ("LEE, Ann",), ("van Dyke, Mary",), ("Al Bee", "AB123"), ("Cy Dee", "x9")]
    row_numbers, roster_match = match_rows(rows, students)
    assert row_numbers == {"nunezjose-7": 2, "Ann Lee-8": 3, "mary_van_dyke": 4, "ab123": 5, "anon-x9": 6}
    assert (roster_match.absent, roster_match.messages) == ((), ())


def test_unmatched_row_is_reported():
    _, roster_match = match_rows([("Alise",)], [("alice", "")])
    assert roster_match.absent == ("Alise",)
    assert roster_match.messages == (
        "roster.csv, row 2: Alise matches nobody who handed in. Is it alice?",
        "Not on the roster: alice.",
    )


def test_duplicate_names_require_ids():
    namesakes = [("doejane", "1"), ("doejane", "2")]
    row_numbers, roster_match = match_rows([("Jane Doe",)], namesakes)
    assert (row_numbers, "could be doejane-1 or doejane-2" in roster_match.messages[0]) == ({}, True)
    assert match_rows([("Jane Doe", "2"), ("Jane Doe", "1")], namesakes)[0] == {"doejane-2": 2, "doejane-1": 3}
    row_numbers, roster_match = match_rows([("Jane Doe", "2"), ("Jane Doe", "1")], namesakes[:1])
    assert (row_numbers, roster_match.absent) == ({"doejane-1": 3}, ("Jane Doe",))
    row_numbers, roster_match = match_rows([("Jane Doe",), ("Doe, Jane",)], namesakes[:1])
    assert (row_numbers, "both match doejane-1" in roster_match.messages[0]) == ({}, True)


@pytest.mark.parametrize(
    ("content", "students"),
    [
        (
            "identifier,github_username,github_id,name\nAda,pixel-heron,1,Ben\nBen,heron,2,\nCy,,,\n",
            [("lab-1-Pixel-Heron", ""), ("lab-1-heron-1", "")],
        ),
        (
            "roster_identifier,github_username,submission_timestamp\nAda,a,2030-06-20 10:00:00 UTC\nBen,b,\nCy,c,\n",
            [("hw-a", ""), ("hw-b", "")],
        ),
        ("Last Name,First Name,Username,Student ID\nX,Ada,ax,1\nY,Ben,by,2\nZ,Cy,cz,3\n", [("ax", "ax"), ("by", "")]),
        ("OrgDefinedId,Username\n#1,#ax\n#2,#by\n#3,#cz\n", [("ax", ""), ("2", "")]),
        ("Name,Email\nAda,ax@example.edu\nBen,by@example.edu\nCy,\n", [("ax", ""), ("Ben", "")]),
        (
            "Identifier,Full name\nParticipant 1,Ada\nParticipant 2,Ben\nParticipant 3,Cy\n",
            [("Participant", "1"), ("Participant", "2")],
        ),
        ('Name\n"नमूना, मीरा"\nमिरा नमूना\nCy\n', [("मीरा नमूना", "1"), ("नमूनामिरा", "2")]),
    ],
    ids=["classroom roster", "classroom grades", "blackboard", "brightspace", "email", "moodle blind", "vowel signs"],
)
def test_lms_exports_are_rosters(tmp_path, content, students):
    (path := tmp_path / "roster.csv").write_text(content)
    submissions = [Submission(f"s{index}", name, "", (), lms_id) for index, (name, lms_id) in enumerate(students)]
    roster_match = match_roster(read_roster(path), submissions)
    assert {student_id: row.number for student_id, row in roster_match.rows.items()} == {"s0": 2, "s1": 3}
    assert len(roster_match.absent) == 1
