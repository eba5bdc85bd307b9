"""Guess the number: a random secret, a hint after each wrong guess, and a count of the guesses."""

from grader.rules import Count, Game

WRONG_GUESS_COUNTS = (0, 1, 2, 4, 16)  # the last is more than most programs allow


def play_game(game: Game) -> None:
    play_round(game)
    while game.ask_continue(criterion="replay"):
        play_round(game, secret_criterion="replay")


def play_round(game: Game, secret_criterion: str = "secret") -> None:
    lowest, highest = game.offer_input("lowest", [1]), game.offer_input("highest", [50])
    lowest = game.offer_input("lowest", [1]) or lowest
    announced = range(lowest or 0, highest + 1) if highest else game.read_range()
    if announced:
        secret = game.draw_value("secret", announced, criterion=secret_criterion, is_complete=False)
    else:
        secret = game.draw_value("secret", int, criterion=secret_criterion)
    numbers = announced or range(1, secret + 2)
    nearby = [secret + distance for distance in (-20, -7, -3, -2, -1, 1, 2, 3, 7, 20)]
    wrong_guesses = [number for number in (*nearby, numbers[0], numbers[-1]) if number in numbers and number > 0]
    wrong_guess_count = game.choose_case("wrong_guess_count", WRONG_GUESS_COUNTS)
    is_counting = wrong_guess_count != 1 or game.choose_case("first_input", ("number", "word")) == "number"
    if is_counting:
        game.expect_value("attempts", Count(0), criterion="attempts")
    else:
        game.expect_rejection({"guess": "banana"}, criterion="invalid")
        if game.choose_case("word_count", (1, 2)) == 2:
            game.expect_rejection({"guess": "apple"}, criterion="invalid")
    for guess_count in range(1, wrong_guess_count + 2):
        options = [number for number in wrong_guesses if number != secret] if guess_count <= wrong_guess_count else []
        guess = game.ask_input("guess", options or [secret], criterion="win")
        if guess == secret:
            game.expect_label("result", "correct", criterion="win")
            game.expect_true(game.has_ended(), "The game goes on after the right guess.", criterion="win")
            if is_counting and game.has_ended():
                game.expect_value("attempts", Count(guess_count, starts=(0,)), criterion="attempts")
            return
        is_near = abs(guess - secret) == 1
        game.require_case("near_miss", guess - secret if is_near else None)
        game.expect_label("result", None, criterion="win")
        hint = "higher" if secret > guess else "lower"
        if game.has_ended():  # the guesses have run out
            if guess_count == 1:
                game.expect_label("hint", hint, criterion="hints")
                is_kept = not game.is_asking("guess") or game.is_shown("secret", secret)
                game.expect_true(is_kept, "It picks a new number after a wrong guess.", criterion="secret")
            if is_counting:
                game.expect_value("attempts", Count(guess_count, (0,), is_limit=True), criterion="attempts")
            return
        wrong_guesses = [number for number in wrong_guesses if number != guess] or wrong_guesses
        game.expect_label("hint", hint, criterion="hints")
        if is_counting:
            game.expect_value("attempts", Count(guess_count), criterion="attempts")
