a plain game:
  source: &game |
    import random
    WORDS = ["apple", "summer", "rocket", "bubble", "yellow"]
    word = random.choice(WORDS)
    tried = []
    lives = 6
    def show():
        print(" ".join(c if c in tried else "_" for c in word))
    while lives > 0 and not all(c in tried for c in word):
        show()
        print("Lives left:", lives)
        letter = input("Guess a letter: ").lower()
        if letter in tried:
            print("Already guessed.")
            continue
        tried.append(letter)
        if letter not in word:
            lives -= 1
            # miss
    if lives:
        print("You won! It was", word)
    else:
        print("You lost. It was", word)

# Masks
unspaced dashes:
  source: *game
  edits: {'" ".join': '"".join', '"_"': '"-"'}
a mask printed as a list:
  source: *game
  edits: {'" ".join': list}
a mask only after each guess:
  source: *game
  edits: {"    show()\n": "", "tried.append(letter)": "tried.append(letter); show()"}
a phrase with a space:
  source: *game
  edits: {'"apple", "summer"': '"ice cream", "full moon"', "c in tried": 'c in tried + [" "]'}

# Sources of words
words from a text file:
  source: *game
  edits: {'["apple", "summer", "rocket", "bubble", "yellow"]': 'open("words.txt").read().split()'}
  files: {words.txt: "apple\nsummer\nrocket\nbubble\nyellow\n"}
words from a module, after a random category:
  source: *game
  edits: {'WORDS = ["apple", "summer", "rocket", "bubble", "yellow"]': "from topics import TOPICS\nWORDS = TOPICS[random.choice(list(TOPICS))]"}
  files: {topics.py: 'TOPICS = {"fruit": ["apple", "cherry", "melon"], "tools": ["hammer", "drill", "ladder"]}'}
a newline that is kept from the file:
  source: *game
  edits: {'["apple", "summer", "rocket", "bubble", "yellow"]': 'open("words.txt").readlines()'}
  files: {words.txt: "apple\nsummer\nrocket\nbubble\nyellow\n"}
  fails: [mask, win]

# Lives
lives as a fraction, shown only after a miss:
  source: *game
  edits: {"    print(\"Lives left:\", lives)\n": "", "# miss": 'print(f"Mistakes: {6 - lives}/6")'}
lives as hearts:
  source: *game
  edits: {'"Lives left:", lives': '"♥" * lives'}
a chosen number of lives:
  source: *game
  edits: {"lives = 6": 'lives = int(input("How many lives do you want (3-9)? "))'}
a right letter costs a life too:
  source: *game
  edits: {"lives = 6": "lives = 12", "if letter not in word:": "if True:"}
  fails: [lives]
only a repeated right letter costs a life:
  source: *game
  edits: {'print("Already guessed.")': 'lives -= letter in word'}
  fails: [repeat]

# Endings
praise after a loss:
  source: *game
  edits: {"You lost. It was": "Nice try, but you are out of lives. It was"}
a win only with no miss:
  source: *game
  edits: {"if lives:": "if lives == 6:"}
  fails: [win]
a crash in place of the loss:
  source: *game
  edits: {'"You lost. It was", word': '"You lost. It was", secret'}
  fails: [loss]
  mistake: crash
