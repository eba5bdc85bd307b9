"""scripts/verdicts.py finds every sample program, and reports each difference between two records."""

from scripts.verdicts import find_samples, grade_sample, print_differences


def test_samples_come_from_every_directory_and_have_unique_names():
    names = [sample.name for sample in find_samples()]
    assert len(names) == len(set(names))
    for prefix in ("tests/corpus/", "reference/", "tests/specs/programs/"):
        assert any(name.startswith(prefix) for name in names)


def test_a_record_has_the_verdict_and_reason_of_each_criterion():
    sample = next(sample for sample in find_samples() if sample.name.endswith("really_mean_it/wrong_zero_stops.py"))
    criteria = grade_sample(sample)
    assert (criteria["format"]["verdict"], criteria["sentinel"]["verdict"]) == ("pass", "fail")
    assert all(criterion["reason"] for criterion in criteria.values())


def test_diff_reports_changed_verdicts_changed_reasons_and_removed_criteria(capsys):
    passed = {"verdict": "pass", "reason": "Right."}
    before = {"a.py": dict.fromkeys(["same", "verdict", "reason", "removed"], passed), "b.py": {}}
    after = {"a.py": {"same": passed, "verdict": passed | {"verdict": "fail"}, "reason": passed | {"reason": "Good."}}}
    assert print_differences(before, before, verdicts_only=False) == 0
    assert print_differences(before, after, verdicts_only=True) == 2
    capsys.readouterr()
    assert print_differences(before, after, verdicts_only=False) == 3
    assert [line for line in capsys.readouterr().out.splitlines() if not line.startswith(" ")] == [
        "a.py [verdict] pass -> fail",
        "a.py [reason] reason",
        "a.py [removed] pass -> absent",
        "1 programs compared (1 in one record only): pass -> fail: 1, reason: 1, pass -> absent: 1",
    ]
