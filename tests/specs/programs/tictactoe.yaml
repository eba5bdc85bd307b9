a plain game:
  source: &game |
    import random
    cells = [" "] * 9
    LINES = "012 345 678 036 147 258 048 246".split()
    def show():
        for start in (0, 3, 6):
            print(" | ".join(cells[start:start + 3]))
    def ask(mark):
        return int(input(f"{mark}, your move (1-9): ")) - 1
    marks = ["X", "O"]
    # opening
    show()
    turn = 0
    while True:
        mark = marks[turn % 2]
        index = ask(mark)
        if index not in range(9) or cells[index] in marks:
            print("Not allowed.")
            continue
        cells[index] = mark
        turn += 1
        show()
        if any(all(cells[int(i)] == mark for i in line) for line in LINES):
            print(mark, "wins!")
            break
        if turn == 9:
            print("Draw!")
            break

# Notations
cells from 0, with no range in the prompt:
  source: *game
  edits: {" (1-9)": "", ")) - 1": "))"}
keypad order, with digits in the empty cells:
  source: *game
  edits: {"(0, 3, 6)": "(6, 3, 0)", '[" "] * 9': 'list("123456789")'}
column and row with a comma:
  source: *game
  edits:
    'return int(input(f"{mark}, your move (1-9): ")) - 1': >-
      x, y = map(int, input(f"{mark}, enter column,row: ").split(",")); return 3 * y + x - 4 if 0 < x < 4 else -1
chess notation:
  source: *game
  edits:
    'return int(input(f"{mark}, your move (1-9): ")) - 1': >-
      x, y = input(f"{mark}, your move (such as B2): "); return 3 * int(y) - 3 + "ABC".find(x) if x in "ABC" else -1
cells named by words:
  source: *game
  edits:
    "# opening": 'NAMES = "nw n ne w c e sw s se".split(); print("The squares are", *NAMES)'
    'return int(input(f"{mark}, your move (1-9): ")) - 1': >-
      name = input(f"{mark}, your move: "); return NAMES.index(name) if name in NAMES else -1

# Screens and players
a guide beside the board:
  source: *game
  edits: {'[" "] * 9': '["-"] * 9', "start + 3]))": 'start + 3]), "    ", f"{start + 1} | {start + 2} | {start + 3}")'}
a random first player:
  source: *game
  edits: {"# opening": "random.shuffle(marks)"}
a winner named by number:
  source: *game
  edits: {"{mark}, your": "Player {turn % 2 + 1}, your", 'mark, "wins!"': 'f"Player {marks.index(mark) + 1} wins!"'}
a menu of modes, and rules that mention winning:
  source: *game
  edits:
    "# opening": |-
      print("Three in a row wins.\n1. Against the computer\n2. Two players")
      if input("Mode: ") != "2": raise SystemExit("Not written yet.")
a silent refusal:
  source: *game
  edits: {'print("Not allowed.")': pass}

# Faults
a refusal that works only once:
  source: *game
  edits: {"        continue\n": "        index = ask(mark)\n"}
  fails: [occupied, invalid]
refused moves that count towards the draw:
  source: *game
  edits: {"turn = 0": "turn = count = 0", "index = ask(mark)": "index = ask(mark); count += 1", "turn == 9": "count >= 9"}
  fails: [occupied, invalid]
only the first player can win:
  source: *game
  edits: {"== mark for": '== "X" for'}
  fails: [win]
a line that is no line:
  source: *game
  edits: {"048 246": "048 246 234"}
  fails: [win]
a draw that does not end the game:
  source: *game
  edits: {"print(\"Draw!\")\n        break": 'print("Draw!")'}
  fails: [draw]
