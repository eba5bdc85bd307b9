"""A program in another human language gets the right verdicts, or `review` if the vocabulary lacks that language."""

import re
import shutil
from pathlib import Path

import pytest

from grader.cohort import grade_path
from grader.dialogue import build_vocabulary, vocabulary
from grader.spec import load_specs, read_yaml
from grader.spec.loader import load_translations
from grader.spec.model import Words
from tests.fairness.grading import (
    CORPUS,
    PROBLEMS,
    ROOT,
    build_expected_verdicts,
    get_verdicts,
    grade_program,
    list_mismatches,
    load_programs,
    read_reference,
)

PHRASES = load_programs("phrasebook")
IDIOMATIC = load_programs("idiomatic")
TRANSLATIONS = load_translations(PROBLEMS["rps"].folder)
WORDED_PROBLEMS = [problem for assignment in load_specs().values() for problem in assignment.problems if problem.words]
WRONG = {
    "fizzbuzz": "wrong_stops_at_99",
    "rps": "wrong_inverted",
    "grid": "wrong_walks_off",
    "really_mean_it": "wrong_zero_stops",
    "moving_target": "wrong_lower_total_wins",
    "blackjack": "wrong_lower_wins",
}


def translate_reference(problem, name, language, keep=()):
    """Return a reference solution in `language`, with the phrases in `keep` untranslated, and its expected verdicts."""
    source = re.sub(r' *""".*"""\n', "", read_reference(problem, name))
    for english, others in (PHRASES["messages"] | PHRASES["answers"]).items():
        source = source if english in keep else source.replace(english, others[PHRASES["languages"].index(language)])
    declared = re.match(r"# fails: (.*)", source)
    return source, build_expected_verdicts(problem, *(declared[1].split(", ") if declared else ()))


def list_wrong_verdicts(problem, source, expected):
    result = grade_program(problem, source)
    return list_mismatches(
        result, {name: expected[name] for name, actual in get_verdicts(result).items() if actual != "review"}
    )


@pytest.mark.parametrize(
    ("language", "problem", "name"),
    [("es", problem, name) for problem, wrong in WRONG.items() for name in ("right", wrong)]
    + [
        (language, problem, "right")
        for language in ("pt", "fr", "de")
        for problem in ("rps", "really_mean_it", "blackjack")
    ]
    + [("pt", "rps", "wrong_inverted"), ("fr", "rps", "wrong_score_swapped"), ("de", "rps", "wrong_tie_is_a_loss")],
)
def test_a_language_in_the_vocabulary_gets_the_right_verdicts(language, problem, name):
    source, expected = translate_reference(problem, name, language)
    assert list_mismatches(grade_program(problem, source), expected) == []


@pytest.mark.parametrize(
    ("language", "problem", "name", "keep"),
    [
        *(("ru", problem, "right", ()) for problem in WRONG),
        *(("id", problem, wrong, PHRASES["answers"]) for problem, wrong in WRONG.items()),
        ("id", "rps", "right", [*PHRASES["answers"], "Play again?"]),
        ("id", "rps", "wrong_score_swapped", PHRASES["answers"]),
        ("it", "rps", "wrong_inverted", ()),  # may be detected as Spanish
        (
            "it",
            "blackjack",
            "right",
            [*PHRASES["answers"], "Dealer shows", "You win!", "Play again?", "You have {chips} chips."],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "mixed" if value else "whole",
)
def test_another_language_gets_no_wrong_verdict(language, problem, name, keep):
    assert list_wrong_verdicts(problem, *translate_reference(problem, name, language, keep)) == []


@pytest.mark.parametrize("language", PHRASES["languages"])
@pytest.mark.parametrize("problem", ["rps", "moving_target", "blackjack"])
def test_language_is_detected_from_string_literals(language, problem):
    for keep in (), PHRASES["answers"]:
        words = build_vocabulary(translate_reference(problem, "right", language, keep)[0], PROBLEMS[problem])
        assert words.is_supported == (language in TRANSLATIONS)
        assert not words.is_supported or words.words("yes")[0] == TRANSLATIONS[language]["yes"][0]


def test_english_programs_are_detected_as_english():
    for problem in PROBLEMS.values():
        for path in [*(CORPUS / problem.id).rglob("*.py"), *ROOT.glob(f"reference/*/{problem.id}/*.py")]:
            words = build_vocabulary(path.read_text("utf-8", "replace"), problem)
            assert words.is_supported and words.words("yes")[0] == "yes", path


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_translation_has_only_concepts_that_exist_in_english(language):
    general = read_yaml(Path(vocabulary.__file__).with_name("en.yaml"), Words)
    scoped = {f"{problem.id}.{concept}" for problem in WORDED_PROBLEMS for concept in general | problem.words}
    assert TRANSLATIONS[language].keys() - general.keys() - scoped == set()


def test_spanish_has_every_concept():
    general = read_yaml(Path(vocabulary.__file__).with_name("en.yaml"), Words)
    scoped = {f"{each.id}.{concept}" for each in WORDED_PROBLEMS for concept in each.words.keys() - general.keys()}
    assert (general.keys() | scoped) - TRANSLATIONS["es"].keys() == set()


def test_a_problems_own_phrases_stay_out_of_other_problems():
    source = 'print("¿Quieres jugar la siguiente ronda?")'
    assert build_vocabulary(source, PROBLEMS["moving_target"]).has(source, "quit")
    assert not build_vocabulary(source, PROBLEMS["rps"]).has(source, "quit")


def test_a_false_friend_loses_its_english_meaning():
    source = 'print("Você jogou com a pedra")'
    assert not build_vocabulary(source, PROBLEMS["rps"]).has(source, "opponent")
    assert build_vocabulary("", PROBLEMS["rps"]).has(source, "opponent")


@pytest.mark.parametrize(("problem", "name"), [(problem, name) for problem in IDIOMATIC for name in IDIOMATIC[problem]])
def test_a_right_program_in_its_languages_own_idiom_passes(problem, name):
    assert list_mismatches(grade_program(problem, IDIOMATIC[problem][name]), build_expected_verdicts(problem)) == []


def test_a_broken_vocabulary_file_costs_no_student_a_point(tmp_path):
    specs = shutil.copytree(ROOT / "specs", tmp_path / "specs")
    (specs / "vocabulary" / "es.yaml").write_text("quit: [salir")
    (tmp_path / "juego.py").write_text(translate_reference("rps", "right", "es")[0], encoding="utf-8")
    student = grade_path(tmp_path / "juego.py", list(load_specs(specs, "games101").values()), problem="rps")
    for criterion in student.assignments[0].problems[0].criteria:
        assert (criterion.verdict, "es.yaml, line" in criterion.reason) == ("error", True)
