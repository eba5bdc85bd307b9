a plain game:
  source: &game |
    import random
    def play():
        low, high = 1, 100
        # settings
        secret = random.randint(low, high)
        print(f"Guess a number between {low} and {high}.")
        used = 0
        while True:
            text = input("Your guess: ")
            if not text.isdigit():
                print("Numbers only.")
                continue
            guess = int(text)
            used += 1
            if guess == secret:
                print(f"Correct! You needed {used} guesses.")
                return
            print("Too low." if guess < secret else "Too high.")
            # limit
    play()
    while input("Play again? (y/n) ") == "y":
        play()

# Ranges
no announced range:
  source: *game
  edits: {" between {low} and {high}": ""}
a range that the player sets:
  source: *game
  edits: {"# settings": 'low, high = int(input("Lower bound: ")), int(input("Upper bound: "))'}
a range set by a difficulty word:
  source: *game
  edits: {"# settings": 'high = {"easy": 10, "hard": 1000}[input("Difficulty (easy/hard): ")]'}
a large range with too few tries for a binary search:
  source: *game
  edits:
    "1, 100": "0, 100000"
    "# limit": 'if used == 7: return print("Game over. It was", secret)'
a secret below the announced range:
  source: *game
  edits: {"randint(low, high)": "randrange(high)"}
  fails: [secret]

# Dialogue
a start word and a bare prompt:
  source: *game
  edits:
    "# settings": 'while input("Type start to begin: ") != "start": pass'
    '"Your guess: "': '"> "'
hints about the secret:
  source: *game
  edits: {Too low.: My number is higher., Too high.: My number is lower.}
hints that compare the guess with the secret:
  source: *game
  edits: {Too low.: Your guess is less than the number., Too high.: Your guess is greater than the number.}
hints of distance alone:
  source: *game
  edits: {'"Too low." if guess < secret else "Too high."': '"Warm." if abs(guess - secret) < 5 else "Cold."'}
  fails: [hints]
a question that reverses yes and no:
  source: *game
  edits: {'"Play again? (y/n) ") == "y"': '"Exit? (y/n) ") == "n"'}
in Spanish:
  source: *game
  edits:
    "Guess a number between {low} and {high}": "Adivina un número entre {low} y {high}"
    Your guess: Tu número
    Numbers only: Solo números, por favor
    "Correct! You needed {used} guesses": "¡Acertaste en {used} intentos"
    Too low: Muy bajo
    Too high: Muy alto
    'Play again? (y/n) ") == "y"': '¿Quieres jugar otra vez? (s/n) ") == "s"'

# Counts and bad input
a count of the tries left:
  source: *game
  edits:
    " You needed {used} guesses.": ""
    "# limit": "if used == 8: return print('Game over.')\n        print(8 - used, 'tries left')"
a count that is one too high:
  source: *game
  edits: {"used = 0": "used = 1"}
  fails: [attempts]
a word that ends the game:
  source: *game
  edits: {continue: return}
  fails: [invalid]
a replay that returns to the outer loop after no:
  source: *game
  edits: {"play()\nwhile input": "def main():\n  while True:\n    play()\n    if input", "== \"y\":\n    play()": "== \"y\": main()\n    else: break\nmain()"}
  fails: [replay]

# Wins
a near miss that wins:
  source: *game
  edits: {"guess == secret": "guess in (secret, secret + 1)"}
  fails: [win]
a win that is not declared:
  source: *game
  edits: {"print(f\"Correct! You needed {used} guesses.\")\n            return": return, 'text = input("Your guess: ")': 'text = input(f"Attempt {used + 1}. Your guess: ")'}
  fails: [win]
a win that does not end the game:
  misjudged: attempts fails too
  source: *game
  edits: {"            return\n": "            continue\n"}
  fails: [win, replay]
