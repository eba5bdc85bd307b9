"""Odd or even: the player stakes coins on the total of two dice."""

from grader.rules import Game

FACES = range(1, 7)


def play_game(game: Game) -> None:
    coins = 100
    while True:
        if game.choose_case("first_stake", ("valid", "too_high")) == "too_high":
            game.expect_rejection({"stake": coins + 1}, criterion="stake")
        stake = game.ask_input("stake", (2, 3, 7), criterion="stake")
        call = game.ask_input("call", ("odd", "even"), criterion="outcome")
        dice = [game.draw_value(name, FACES, criterion="dice") for name in ("first_die", "second_die")]
        game.expect_value("first_die", dice[0], criterion="dice")
        game.expect_value("second_die", dice[1], criterion="dice")
        parity = "odd" if sum(dice) % 2 else "even"
        game.require_case("call_and_parity", (call, parity), case_count=4)
        declared = game.expect_label("outcome", "won" if call == parity else "lost", criterion="outcome")
        coins = game.expect_value("coins", coins + (stake if declared == "won" else -stake), criterion="coins")
        if not game.ask_continue(criterion="replay"):
            return
