"""Bulk downloads of each LMS. All students are samples."""

from datetime import datetime

import pytest

from grader.errors import InputError
from grader.intake import find_students
from grader.intake.download import parse_download
from grader.intake.file_reader import Item
from tests.cohort.workspace import write_tree, write_zip

CODE = "print(1)\n"


def build_blackboard_attempt(username, timestamp, files, name=None):
    prefix = f"Lab_1_{username}_attempt_{timestamp}"
    receipt = {f"{prefix}.txt": f"Name: {name} ({username})\r\nAssignment: Lab_1\r\n"} if name else {}
    return receipt | {f"{prefix}_{file_name}": content for file_name, content in files.items()}


def test_canvas_download(write_top, list_files, build_zip):
    files = {
        "doejane_11_501_main-1.py": "import cards\nopen('level-1.txt')",
        "doejane_11_502_cards.py": "old",
        "doejane_11_503_cards-1.py": "new",
        "doejane_11_504_level-1.txt": "",
        "doejane_LATE_12_505_question-1.py": CODE,
        "doejane_LATE_12_506_question-2-1.py": CODE,
        "núñez_josé2_13_507_my work.zip": build_zip(
            {"a.py": CODE, "__MACOSX/._a.py": "", "more.zip": build_zip({"b.py": CODE})}
        ),
        "LATE_anon_aB3x9_508_12_7_a.py": CODE,
        "roesam_14_text.html": "<p>sorry</p>",
        "ตัวอย่าง_15_509_a.py": CODE,
        "__MACOSX/._doejane_11_501_main-1.py": "",
        "stray.txt": "",
    }
    messages = []
    path = write_top(files)
    assert list_files(path, say=messages.append) == {
        "anon-aB3x9": ["12_7_a.py"],
        "doejane-11": ["cards.py", "earlier upload/cards.py", "level-1.txt", "main.py"],
        "doejane-12": ["question-1.py", "question-2.py"],
        "núñez_josé2-13": ["my work/a.py", "my work/more/b.py"],
        "roesam-14": ["text.html"],
        "ตัวอย่าง-15": ["a.py"],
    }
    assert "stray.txt" in messages[0]
    students = find_students([path])
    assert students[1].read_files().files["cards.py"] == b"new"
    assert [student.lms_id for student in students if student.is_late] == ["aB3x9", "12"]


def test_moodle_download(write_top, list_files):
    files = {
        "Jane Doe_21_assignsubmission_file/src/a.py": CODE,
        "Jane Doe_21_assignsubmission_onlinetext/onlinetext.html": "",
        "Jane Doe_22_assignsubmission_file_/a-1.py": CODE,
        "Jose\u0301 O'Neil_23_assignsubmission_file_my_game.py": CODE,
        "Default group_assignsubmission_file/a.py": CODE,
        "Participant_24_assignsubmission_file/a.py": CODE,
    }
    assert list_files(write_top(files)) == {
        "Default group": ["a.py"],
        "Jane Doe-21": ["onlinetext.html", "src/a.py"],
        "Jane Doe-22": ["a-1.py"],
        "José O'Neil-23": ["my_game.py"],
        "Participant-24": ["a.py"],
    }


@pytest.mark.parametrize("has_receipts", [True, False])
def test_blackboard_download_uses_latest_attempt(write_top, has_receipts):
    ada, ben = ("Ada Sample", "Ben Sample") if has_receipts else (None, None)
    files = (
        build_blackboard_attempt("a_sample", "2030-06-21-09-00-00", {"my_double.py": "new"}, ada)
        | build_blackboard_attempt("a_sample", "2030-06-20-23-59-00", {"my_double.py": "old"}, ada)
        | build_blackboard_attempt("b.sample2", "2030-06-20-10-15-00", {"notes.txt": "notes"}, ben)
    )
    students = find_students([write_top(files)])
    assert [(each.name, each.lms_id, each.submitted_at, each.read_files().files) for each in students] == [
        (ada or "a_sample", "a_sample", datetime(2030, 6, 21, 9), {"my_double.py": b"new"}),
        (ben or "b.sample2", "b.sample2", datetime(2030, 6, 20, 10, 15), {"notes.txt": b"notes"}),
    ]
    assert students[0].notes == ("The latest of 2 attempts counts: 2030-06-21-09-00-00.",)


def test_blackboard_attempt_without_files_is_refused(write_top, list_files):
    files = build_blackboard_attempt("ada", "2030-06-21-09-00-00", {}, "Ada Sample")
    assert list_files(write_top(files))["Ada Sample-ada"].startswith("The latest attempt has no file.")


@pytest.mark.parametrize("separator", ["/", " - "])
@pytest.mark.parametrize(
    ("earlier", "later", "expected"),
    [
        ("Jun 20, 2030 930 AM", "Jun 20, 2030 1105 AM", datetime(2030, 6, 20, 11, 5)),
        ("Jun 28, 2030 4:15 PM", "Jul 1, 2030 8:10 AM", datetime(2030, 7, 1, 8, 10)),
        ("Jun 20, 2030 1205 AM", "Jun 20, 2030 100 AM", datetime(2030, 6, 20, 1)),
        ("June 20, 2030 12_30 PM", "June 20, 2030 1_00\u202fPM", datetime(2030, 6, 20, 13)),
        ("31 December 2030 2359", "1 January 2031 0001", datetime(2031, 1, 1, 0, 1)),
    ],
)
def test_brightspace_download_uses_latest_attempt(write_top, separator, earlier, later, expected):
    files = {
        f"512-88 - Ada Lee-Sample - {later}{separator}a - b.py": "new",
        f"512-88 - Ada Lee-Sample - {earlier}{separator}a - b.py": "old",
        "index.html": "",
    }
    messages = []
    (student,) = find_students([write_top(files)], say=messages.append)
    assert (student.name, student.lms_id, student.submitted_at) == ("Ada Lee-Sample", "512", expected)
    assert student.read_files().files == {"a - b.py": b"new"}
    assert len(messages) == 1


def test_unreadable_date_refuses_only_students_with_several_attempts(write_top, list_files):
    names = ["1-8 - Ada - 3 mei 2030 0915/a.py", "1-8 - Ada - 4 mei 2030 0915/a.py", "2-8 - Ben - 3 mei 2030 0915/a.py"]
    files = list_files(write_top(dict.fromkeys(names, CODE)))
    assert "the latest attempt is unknown" in files["Ada-1"]
    assert files["Ben-2"] == ["a.py"]


@pytest.mark.parametrize("is_directory_given", [True, False])
def test_latest_attempt_is_selected_across_downloads(tmp_path, is_directory_given):
    (directory := tmp_path / "downloads").mkdir()
    paths = [
        write_zip(directory / "1.zip", {"1-8 - Ada - Jun 21, 2030 900 AM/a.py": "new"}),
        write_zip(directory / "2.zip", {"1-8 - Ada - Jun 20, 2030 900 AM/a.py": "old"}),
        write_zip(directory / "3.zip", {"1-9 - Ada - Jun 1, 2030 900 AM/b.py": "another assignment"}),
    ]
    (student,) = find_students([directory] if is_directory_given else paths)
    assert student.read_files().files == {"a.py": b"new", "b.py": b"another assignment"}
    assert student.submitted_at is None


def test_earlier_attempt_supplies_only_referenced_files(write_top):
    earlier = {"main.py": "old", "cards.py": "open('deck.txt')", "deck.txt": "", "add.py": CODE, "bad.zip": "damaged"}
    files = build_blackboard_attempt("ada", "2030-06-20-09-00-00", earlier)
    files |= build_blackboard_attempt("ada", "2030-06-21-09-00-00", {"main.py": "import cards"})
    submission_files = find_students([write_top(files)])[0].read_files()
    assert (sorted(submission_files.files), submission_files.superseded) == (
        ["cards.py", "deck.txt", "main.py"],
        ("add.py",),
    )
    assert submission_files.notes[0] == "cards.py was taken from an earlier attempt."


def test_uploads_to_two_assignments_are_one_submission(tmp_path, list_files):
    paths = [write_zip(tmp_path / f"{n}.zip", {f"ann_7_{n}_{n}.py": CODE}) for n in (1, 2)]
    assert list_files(*paths, paths[0]) == {"ann-7": ["1.py", "2.py"]}


@pytest.mark.parametrize(
    "names",
    [
        ("ann_1_5_main.py", "ann_1_5_main.py"),
        ("ann_1_5_double.py", "ann_1_9_double-1.py"),
        ("Ann_1_assignsubmission_file/a.py", "Ann_1_assignsubmission_file/b.py"),
    ],
)
def test_repeated_download_without_timestamps_is_rejected(tmp_path, list_files, names):
    paths = [write_zip(tmp_path / f"{index}.zip", {name: CODE}) for index, name in enumerate(names)]
    with pytest.raises(InputError, match=r"0\.zip and .*1\.zip both hold .* give only the newest"):
        list_files(*paths)


def test_download_beside_student_directories(tmp_path, list_files):
    files = {"extracted/ann_1_5_a.py": CODE, "extracted/bob_2_6_a.py": CODE, "cyd/cyd_3_7_a.py": CODE}
    write_zip(write_tree(tmp_path / "top", files) / "more.zip", {"dev_4_8_a.py": CODE})
    assert list(list_files(tmp_path / "top")) == ["ann-1", "bob-2", "cyd", "dev-4"]


@pytest.mark.parametrize("repeat_count", [50, 30_000])
@pytest.mark.parametrize("unit", ["_", "a_LATE", "_assign", "1-1 - ", "_attempt_"])
def test_repetitive_name_is_not_an_upload(unit, repeat_count):
    assert parse_download([Item(unit * repeat_count, "")]) == []
