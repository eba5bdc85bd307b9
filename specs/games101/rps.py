"""Rock, paper, scissors against the computer, with running points."""

from grader.rules import Game

HANDS = ("rock", "paper", "scissors")
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


def play_game(game: Game) -> None:
    points: dict[str, float] = {"player": 0, "computer": 0}
    while True:
        hand = game.ask_input("hand", HANDS, criterion="choice")
        computer_hand = game.draw_value("computer_hand", HANDS, criterion="computer")
        if computer_hand != hand:
            game.expect_value("computer_hand", computer_hand, criterion="computer")
        game.require_case("pairing", (hand, computer_hand), case_count=9)
        expected = "tie" if hand == computer_hand else "player" if BEATS[hand] == computer_hand else "computer"
        declared = game.expect_label("winner", expected, criterion="winner")
        if declared != "tie":
            points[declared] += game.choose_variant("points_per_win", range(1, 101))
        else:
            points = {
                side: total + game.choose_variant("points_per_tie", (0, 1, 0.5)) for side, total in points.items()
            }
        for side in points:
            game.expect_value(f"{side}_score", points[side], criterion="score", is_required=declared != "tie")
        if not game.ask_continue(criterion="replay"):
            return
