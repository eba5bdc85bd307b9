"""Hangman: the program picks a word, and the player guesses its letters until it is found or the lives run out."""

from string import ascii_lowercase

from grader.rules import Count, Game, Mask

# The kinds of letter to guess, in order. The last kind is repeated until the game ends.
STRATEGIES = (
    ("right",),
    ("wrong", "right", "right", "wrong", "right"),
    ("right", "wrong", "right", "wrong"),
    ("wrong",),
    ("wrong", "repeated"),
    ("right", "repeated"),
)
MAX_GUESS_COUNT = 26
MAX_LIVES = 17


def play_game(game: Game) -> None:
    word = game.draw_value("word", str, criterion="mask")
    letters = {letter for letter in word if letter.isalpha()}
    game.expect_hidden("word", word, criterion="mask")
    has_shown_mask = game.is_shown("mask", Mask(word, frozenset()))
    if has_shown_mask:
        game.expect_value("mask", Mask(word, frozenset()), criterion="mask")
    strategy = game.choose_case("strategy", STRATEGIES)
    guessed: list[str] = []
    game.expect_value("lives", Count(0), criterion="lives")
    for index in range(MAX_GUESS_COUNT):
        kind = strategy[min(index, len(strategy) - 1)]
        new = [
            letter
            for letter in sorted({*ascii_lowercase, *letters})
            if letter not in guessed and (letter in letters) == (kind == "right")
        ]
        letter = game.ask_input(
            "letter", guessed[:1] if kind == "repeated" else new, criterion="lives" if guessed else "reveal"
        )
        if letter in guessed:
            reason = f"Guessing `{letter}` again and again uses up the lives."
            game.expect_true(not game.has_ended(), reason, criterion="repeat")
            if game.has_ended():
                return
            if index == 1:
                game.attribute_failures("repeat")
                game.expect_value("lives", Count(len(set(guessed) - letters)), criterion="lives", is_required=False)
            continue
        guessed.append(letter)
        mask = Mask(word, frozenset(guessed))
        if letters <= set(guessed):
            is_partly_hidden = has_shown_mask and word.count(letter) > 1 and not game.is_shown("letters", mask)
            if not game.has_ended() and (
                is_partly_hidden or game.is_shown("letters", Mask(word, frozenset(guessed[:-1])))
            ):
                game.expect_value("letters", mask, criterion="reveal")
                game.attribute_failures("reveal")
            game.require_case("found_word", word)
            game.expect_label("result", "won", criterion="win")
            game.expect_true(game.has_ended(), "The game goes on after the last letter is found.", criterion="win")
            return
        if game.has_ended() and letter in letters:
            game.expect_true(False, "A right letter ends the game before the word is found.", criterion="lives")
            return
        if game.has_ended():
            game.require_case("lost_word", word)
            game.expect_label("result", "lost", criterion="loss")
            return
        if letter in letters:
            game.expect_value("letters", mask, criterion="reveal")
            if has_shown_mask and not game.is_shown("letters", mask):
                game.attribute_failures("reveal")  # a letter that stays hidden also keeps the game from being won
        elif not has_shown_mask and not index:
            game.expect_value("mask", mask, criterion="mask")
        game.expect_label("result", None, criterion="win" if letter in letters else "loss")
        game.expect_value("lives", Count(len(set(guessed) - letters)), criterion="lives")
        if len(set(guessed) - letters) > MAX_LIVES:
            game.expect_true(False, "The game goes on however many letters are wrong.", criterion="loss")
