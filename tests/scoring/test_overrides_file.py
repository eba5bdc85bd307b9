"""Appending to `overrides.yaml` keeps what the tutor wrote, in any layout."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader.errors import InputError
from grader.scoring import overrides_file
from grader.scoring.overrides import Decision
from grader.scoring.overrides_file import append_decisions, read_decisions

LINE = "{student: ann, criterion: a.b, verdict: pass}"
EXISTING = Decision(student="ann", criterion="a.b", verdict="pass")
NEW = Decision(student="bob", criterion="a.b", points=0.5)


@pytest.mark.parametrize(
    ("content", "is_kept_in_place"),
    [
        (f"# Mine\n\n- {LINE}".encode(), True),
        (f"---\r\n- {LINE}\r\n\r\n# End".encode("utf-8-sig"), True),
        (b"-\n  student: ann\n  criterion: a.b\n  verdict: Pass\n", True),
        (f"  - {LINE}\n".encode(), False),
        (f"[{LINE}]".encode(), False),
        (f"- {LINE}\n...\n".encode(), False),
        (f"- {LINE}\n---\n".encode(), False),
        (f"# Mine\n- {LINE}\n".encode("utf-16"), False),
    ],
)
def test_append_keeps_the_existing_entries_and_text(tmp_path, content, is_kept_in_place):
    (path := tmp_path / "overrides.yaml").write_bytes(content)
    append_decisions(path, [NEW])
    assert read_decisions(path) == (EXISTING, NEW)
    assert (path if is_kept_in_place else tmp_path / "overrides.yaml.original").read_bytes().startswith(content)


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text() | st.text("\"'\\#: {}\n\x7f\x85\xa0\u2028\ufeff“é😀"))
def test_any_comment_is_read_back_unchanged(tmp_path, comment):
    (path := tmp_path / "overrides.yaml").unlink(missing_ok=True)
    decision = Decision(student="null", criterion="a.b", verdict="fail", comment=comment)
    append_decisions(path, [decision])
    assert read_decisions(path) == (decision,)


def test_file_is_never_grown_past_the_size_that_can_be_read(tmp_path, monkeypatch):
    append_decisions(path := tmp_path / "overrides.yaml", [EXISTING])
    monkeypatch.setattr(overrides_file, "_MAX_FILE_BYTES", path.stat().st_size + 10)
    with pytest.raises(InputError, match="limit"):
        append_decisions(path, [NEW])
    assert read_decisions(path) == (EXISTING,)
