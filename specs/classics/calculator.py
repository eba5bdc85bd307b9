"""A calculator for two numbers and four operations."""

from operator import add, mul, sub, truediv

from grader.rules import Game

OPERATIONS = {"add": add, "subtract": sub, "multiply": mul, "divide": truediv}
# No result equals an operand, or the result of another operation.
OPERANDS = {"operations": ((7, 2), (-18, 12), (24, -6)), "decimals": ((2.5, 4), (13, 2.5))}


def play_game(game: Game) -> None:
    while True:
        criterion = game.choose_case("case", ("operations", "operations", "operations", "decimals", "zero", "unknown"))
        if criterion in OPERANDS:
            calculate(game, criterion)
        else:
            inputs = (
                {"first": 8, "operation": "divide", "second": 0}
                if criterion == "zero"
                else {"first": 8, "operation": "$", "second": 3}
            )
            game.expect_rejection(inputs, criterion=criterion, needs_message=criterion == "zero")
            game.expect_hidden("result", criterion=criterion)
            return
        if not game.ask_continue(criterion="repeat"):
            return


def calculate(game: Game, criterion: str) -> None:
    first, second = game.choose_case("operands", OPERANDS[criterion])
    if criterion == "decimals":
        game.attribute_failures(criterion)
    inputs = game.ask_inputs(
        {"first": [first], "operation": list(OPERATIONS), "second": [second]}, criterion="operations"
    )
    operation = inputs["operation"]
    game.require_case("calculation", (operation, first) if criterion == "operations" else None)
    game.expect_value("result", OPERATIONS[operation](first, second), criterion="operations")
