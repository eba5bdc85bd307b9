"""Which files of a submission are read, and which submissions are refused."""

import io
import os
import random
import stat
import tarfile
import zipfile

import pytest

from grader.errors import InputError
from grader.intake import find_students
from tests.cohort.workspace import write_tree, write_zip

CODE = "print(1)\n"


def create_symlink_info(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def build_tar(files, compression="gz"):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return stream.getvalue()


def test_zip_names_without_utf8_flag_and_with_backslashes(tmp_path, list_files):
    path = write_zip(tmp_path / "class.zip", {"JosXX/a.py": CODE, "Ann\\a.py": CODE})
    path.write_bytes(path.read_bytes().replace(b"JosXX", "José".encode()))
    assert list_files(path) == {"Ann": ["a.py"], "José": ["a.py"]}


@pytest.mark.parametrize(
    ("build_upload", "cause"),
    [
        (lambda build: build({"../a.py": CODE}), "outside its folder"),
        (lambda build: build({"/a.py": CODE}), "outside its folder"),
        (lambda build: build({"x\\..\\..\\a.py": CODE}), "outside its folder"),
        (lambda build: build({create_symlink_info("a.py"): "../ann/a.py"}), "link that points outside"),
        (lambda build: build({"a.txt": bytes(17 << 20)}), "larger than 16 MB"),
        (lambda build: build({f"{n}.txt": "" for n in range(501)}), "more than 500 files"),
        (lambda build: build({"a.zip": build({"b.zip": build({"c.zip": build({})})})}), "more than 3 zips"),
        (lambda build: build({"a": CODE, "a/b.py": CODE}), "both a file and a folder"),
        (lambda build: build({"a" * 300: CODE}), "too long"),
        (lambda build: build({"a.py": CODE})[:-9], "damaged zip"),
    ],
)
def test_invalid_archive_refuses_only_its_student(tmp_path, list_files, build_zip, build_upload, cause):
    uploads = {"ann_1_5_a.py": CODE, "bob_2_6_work.zip": build_upload(build_zip)}
    files = list_files(write_zip(tmp_path / "class.zip", uploads))
    assert files["ann-1"] == ["a.py"]
    assert cause in files["bob-2"]


@pytest.mark.parametrize(
    ("extension", "compression"), [("tar", ""), ("tar.gz", "gz"), ("TGZ", "gz"), ("tar.bz2", "bz2"), ("tar.xz", "xz")]
)
def test_tar_is_extracted(tmp_path, list_files, extension, compression):
    content = build_tar({"./a.py": b"print(1)", "./._a.py": b"", ".git/HEAD": b""}, compression)
    assert list_files(write_tree(tmp_path / "ann", {f"lab.{extension}": content})) == {"ann": ["lab/a.py"]}


@pytest.mark.parametrize(
    "build_content",
    [lambda: b"damaged", lambda: build_tar({"../a.py": b""}), lambda: build_tar({"a.txt": bytes(17 << 20)})],
    ids=["damaged", "path outside", "too large"],
)
def test_invalid_tar_stays_a_document(tmp_path, list_files, build_content):
    path = write_tree(tmp_path / "ann", {"lab.tgz": build_content(), "b.py": CODE})
    assert list_files(path) == {"ann": ["b.py", "lab.tgz"]}


@pytest.mark.parametrize(("directory", "expected"), [("", ""), ("env/", "env/"), (".venv/", "venv/")])
def test_programs_inside_a_virtual_environment_are_kept(write_top, list_files, directory, expected):
    installed = ["pyvenv.cfg", "bin/activate", "bin/activate_this.py", "lib/python3.15/site-packages/x.py", "Lib/os.py"]
    files = {f"bob/{directory}{name}": CODE for name in (*installed, "double.py", "Scripts/add.py")}
    assert list_files(write_top(files | {"ann/a.py": CODE})) == {
        "ann": ["a.py"],
        "bob": [f"{expected}Scripts/add.py", f"{expected}double.py"],
    }


def test_output_directory_is_skipped_unless_it_has_programs(tmp_path, list_files):
    files = dict.fromkeys(["ann/a.py", "ann/.playgrade/x", "reports/.playgrade/x", "reports/index.html"], CODE)
    assert list_files(write_tree(tmp_path / "top", files)) == {"ann": ["a.py"]}


def test_symlinks_and_fifos(tmp_path, list_files):
    files = {"ann/a.py": CODE, "ann/env/pyvenv.cfg": "", "ann/demo.mp4": bytes(17 << 20), "bob/b.py": CODE}
    top = write_tree(tmp_path / "top", files)
    (top / "ann/same.py").symlink_to("a.py")
    (top / "ann/loop").symlink_to(".")
    (top / "ann/env/python").symlink_to(tmp_path)
    os.mkfifo(top / "ann/pipe.py")
    (top / "bob/copy.py").symlink_to("../ann/a.py")
    assert list_files(top) == {
        "ann": ["a.py", "demo.mp4", "same.py"],
        "bob": "copy.py is a link that points outside the submission.",
    }


def test_download_that_is_not_a_zip_is_rejected(tmp_path, list_files):
    with pytest.raises(InputError, match=r"class\.zip is not a zip"):
        list_files(write_tree(tmp_path, {"class.zip": "<html>Log in</html>"}) / "class.zip")


@pytest.mark.slow
def test_corrupted_download_raises_only_input_errors(tmp_path, build_zip):
    uploads = {"ann_1_2_a.py": CODE * 9, "bob_3_4_b.zip": build_zip({"b.py": CODE * 9})}
    content, rng = build_zip(uploads | {"cyd_5_6_c.tar": build_tar({"c.py": b"1"}, "")}), random.Random(1)
    outcomes = set()
    for index in range(400):
        corrupted = bytearray(content)
        corrupted[rng.randrange(len(content))] = rng.randrange(256)
        try:
            students = find_students([write_tree(tmp_path, {f"{index}.zip": corrupted}) / f"{index}.zip"])
            outcomes |= {bool(student.read_files().refused) for student in students}
        except InputError:
            outcomes.add(None)
    assert outcomes == {True, False, None}
