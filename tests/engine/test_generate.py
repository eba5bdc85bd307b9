"""Simulation of a model, and the selection of plans."""

from itertools import product

import pytest

from grader.engine.generate import MAX_INPUT_COUNT, Outline, generate_plans, get_input_kind, select_plan
from grader.engine.records import CONTINUE, START
from grader.rules import Cell

FACES = range(1, 7)


def play_dice(game):
    if game.choose_case("first_stake", ("valid", "negative")) == "negative":
        game.expect_rejection({"stake": -1}, criterion="stake")
    game.ask_input("stake", (2, 5), criterion="stake")
    call = game.ask_input("call", ("odd", "even"), criterion="call")
    dice = [game.draw_value("die", FACES, criterion="outcome") for _ in range(3)]
    game.require_case("triple", (call, len(set(dice)) == 1), case_count=4)
    game.expect_label("outcome", "won" if sum(dice) % 2 == (call == "odd") else "lost", criterion="outcome")
    game.ask_continue(criterion="outcome")


def run_simulation(model=play_dice, domains=None):
    outline = Outline(frozenset({"stake", "call", "outcome"}))
    return outline, generate_plans(model, outline, {}, domains or {})


def test_outline_has_the_inputs_their_order_and_the_labels():
    outline, _ = run_simulation()
    assert {name: item.kind for name, item in outline.inputs.items()} == {"stake": "number", "call": "option"}
    assert outline.get_successors(START) == {"stake"}
    assert outline.get_successors("call=odd") >= {CONTINUE, "stake"}
    assert outline.labels["outcome"].keys() == {"won", "lost"}
    assert outline.observed_criteria == {"stake", "outcome"}


def test_simulation_is_deterministic():
    assert run_simulation()[1] == run_simulation()[1]


def test_few_selected_plans_cover_every_case():
    _, plans = run_simulation()
    covered, selected_count = set(), 0
    while plan := select_plan(plans, covered):
        covered |= plan.cases
        selected_count += 1

    assert covered >= {("triple", case) for case in product(("odd", "even"), (True, False))}
    assert covered >= {("die", face) for face in FACES} | {("first_stake", "valid"), ("first_stake", "negative")}
    assert selected_count <= 6


def test_plans_draw_only_what_the_program_can():
    _, plans = run_simulation(domains={"die": range(1, 6)})
    assert {value for plan in plans for _, value in plan.draws} == set(range(1, 6))


def test_endless_model_stops_at_max_input_count():
    def play_forever(game):
        while True:
            game.ask_input("stake", [1], criterion="stake")

    assert {plan.input_count for plan in run_simulation(play_forever)[1]} == {MAX_INPUT_COUNT}


@pytest.mark.parametrize(
    ("name", "options", "kind"),
    [
        ("stake", [2.5], "number"),
        ("move", [Cell(0, 0)], "cell"),
        ("guess", "abc", "letter"),
        ("call", ["odd", "even"], "option"),
        ("first_name", ["Ada"], "name"),
    ],
)
def test_input_kind_follows_from_the_options(name, options, kind):
    assert get_input_kind(name, options) == kind
