"""Two players guess a random target, in sets that make up a secret number of rounds."""

from collections import Counter
from itertools import cycle

from grader.rules import Addressee, Game

PLAYERS = ("player1", "player2")
# A set is its target, both guesses, and whether its winner goes on. A script repeats until the end.
SCRIPTS = {
    "exact": ((37, 37, 58, False), (64, 64, 21, False)),  # no computer can win a set, so the rounds can be counted
    "player 1 goes on": ((35, 35, 58, True), (71, 71, 20, True), (12, 12, 30, True), (48, 48, 91, False)),
    "player 2 goes on": ((72, 3, 45, False), (33, 90, 35, True), (58, 10, 78, True), (6, 32, 31, True)),
    "mixed": ((33, 35, 63, True), (28, 9, 77, True), (50, 20, 60, False), (41, 20, 88, True), (17, 7, 12, False)),
    "the winner loses the last round": ((88, 4, 83, False), (9, 10, 23, False)),
    "ties": ((35, 29, 58, True), (45, 50, 40, True), (62, 58, 58, False)),
    "lowest and highest targets": ((-999, 20, 60, False), (999, 80, 45, False)),
}


def play_game(game: Game) -> None:
    script = game.choose_case("script", list(SCRIPTS))
    game.plan_draw("round_count", None if script == "exact" else 2)
    if round_count := game.predict_draw("round_count", range(2, 11), criterion="rounds"):
        game.require_case("game", (script, round_count))
        game.expect_hidden("round_count", round_count, criterion="rounds")
    by_rule, awarded, faults = Counter[str](), Counter[str](), list[str]()
    ended_count, is_countable, is_ignored, has_tie, human_count = 0, script == "exact", False, False, 0
    for planned_target, first, second, goes_on in cycle(SCRIPTS[script]):
        target, second, human_count = guess_target(game, planned_target, first, second, human_count)
        margin = abs(second - target) - abs(first - target)
        winner, points, has_tie = PLAYERS[margin < 0], abs(margin), has_tie or not margin
        is_over = not (game.is_asking("guess") or game.is_asking("choice"))
        declared = game.expect_label("set_winner", winner, criterion="") if points and not is_over else winner
        award = game.read_number("award", points)
        by_rule[winner] += points
        awarded[declared if declared in PLAYERS else winner] += int(award or points)
        if (declared, award or 0) != (winner, points):
            gain = f"{winner} should gain {points}" if points else "nobody should gain anything"
            faults.append(f"For the target {target} and the guesses {first} and {second}, {gain}.")
        if declared == winner and (points or not award):
            check_chooser(game, winner, is_human=human_count == 2 or winner == "player1")
        # If ending a round is ignored, the other answer may do it.
        answer = "go_on" if goes_on != is_ignored else "quit"
        choice = game.is_asking("choice") and game.ask_input("choice", [answer], criterion="control")
        ended_count, is_countable = ended_count + bool(choice and not goes_on), is_countable and bool(choice)
        if not game.is_asking("guess"):
            game.expect_true(not (choice and goes_on), "It ends, though the winner goes on.", criterion="control")
            break
        if ended_count > max(10, round_count or 0):
            if is_ignored:
                break
            ended_count, is_ignored = 0, True
    for criterion in ("control", "rounds", "result") if game.is_asking("guess") else ("control",):
        game.expect_true(not is_ignored, "Choosing to end the round never ends the game.", criterion=criterion)
    if is_countable:
        game.expect_draw("round_count", ended_count, criterion="rounds")
    # Right totals prove the scoring. Otherwise they are held against the points that it awarded.
    if faults and not all(game.is_shown(f"{player}_total", by_rule[player]) for player in PLAYERS):
        mistake = "tie" if all("nobody" in fault for fault in faults) else ""
        game.expect_true(False, f"{faults[0]} It does not award that.", criterion="scoring", mistake=mistake)
        by_rule = awarded
    game.attribute_failures("scoring" if has_tie else "")
    totals = [game.expect_value(f"{player}_total", by_rule[player], criterion="result") for player in PLAYERS]
    if totals[0] != totals[1]:
        game.expect_label("winner", PLAYERS[totals[0] < totals[1]], criterion="result")


def guess_target(game: Game, planned: int, first: int, second: int, human_count: int) -> tuple[int, int, int]:
    """Return the target, the second guess and the number of human players, which is 0 until the first set shows it."""
    game.ask_input("guess", [first], criterion="scoring", player="player1")
    name_count = game.count_names()
    shown = game.read_number("computer_guess") if max(name_count, human_count) < 2 or human_count == 1 else None
    if not human_count:
        is_set_over = shown is not None or (name_count < 2 and game.read_number("target") is not None)
        human_count = 2 if game.is_asking("guess") and not is_set_over else 1
        reason = f"It asks for {name_count} of its {human_count} human players' names."
        game.expect_true(name_count >= human_count, reason, criterion="names")
    if human_count == 2:
        game.ask_input("guess", [second], criterion="scoring", player="player2")
    game.plan_draw("target", planned)
    target = game.draw_value("target", range(1, 101), criterion="scoring")
    game.read_number("target", target)
    if human_count == 1:
        second = int(game.draw_value("computer_guess", int, criterion="scoring") if shown is None else shown)
    return target, second, human_count


def check_chooser(game: Game, winner: str, is_human: bool) -> None:
    reason = f"The choice is for {winner}, who is not asked." if is_human else "The computer won, but does not choose."
    game.expect_true(game.is_asking("choice") == is_human, reason, criterion="control")
    if is_human:
        game.expect_value("chooser", Addressee(winner), criterion="control", is_required=False)
