fixed name:
  source: &game |
    STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
    def show(at):
        for y in range(10):
            row = ["@" if (x, y) in at else "-" for x in range(10)]
            print("".join(row))
    def play(lines):
        at = []
        for line in lines:
            who, _, way = line.strip().rpartition(",")
            if way.isdigit():
                at.append((int(who), int(way)))
                continue
            who = int(who or 0)
            x, y = at[who][0] + STEPS[way][0], at[who][1] + STEPS[way][1]
            if 0 <= x < 10 and 0 <= y < 10 and (x, y) not in at:
                at[who] = (x, y)
            pass
        show(at)
    play(open("level.txt"))

path on the student's computer: {source: *game, edits: {'"level.txt"': 'r"C:\Users\sam\level.txt"'}}
prompt without the suffix: {source: *game, edits: {'"level.txt"': 'input("Level: ") + ".txt"'}}
flag: {source: *game, edits: {'play(open("level.txt"))': "import argparse\np = argparse.ArgumentParser()\np.add_argument('--moves', required=True)\nplay(open(p.parse_args().moves))"}}
standard input: {source: *game, edits: {'open("level.txt")': '__import__("sys").stdin'}}
typed until a word: {source: *game, edits: {'open("level.txt")': 'iter(lambda: input("Line (done to finish): "), "done")'}}
menu and pauses:
  source: *game
  edits:
    pass: 'show(at); input("Press Enter to continue")'
    'play(open("level.txt"))': |
      name = input("What is your name? ")
      while (choice := input("1) Rules\n2) Load a level\n3) Quit\n> ")) != "3":
          if choice == "2":
              play(open(input("File name: ")))
two files in one run:
  source: *game
  edits: {'play(open("level.txt"))': "play(open('one.txt'))\nprint('Extension')\nplay(open('two.txt'))"}
a demonstration afterwards: {source: *game, edits: {'play(open("level.txt"))': "play(open('level.txt'))\nprint()\nplay(['1,1', 'down'])"}}
trips on the last line break: {source: *game, edits: {'open("level.txt")': 'open("level.txt").read().split("\n")'}}
writes over its file:
  source: *game
  edits: {'play(open(': "open('level.txt', 'w').write('0,0\\nright')\nplay(open("}
  review: [moves, edges, players, collisions]
moves in the source: {source: *game, edits: {'open("level.txt")': '["0,0", "left", "right", "down", "up"]'}, fails: [moves, edges, players, collisions], mistake: no_file}

rows as lists: {source: *game, edits: {'"".join(row)': row}}
ruled table: {source: *game, edits: {'"".join(row)': 'f"{y + 1:2} | " + " | ".join(row) + " |\n   " + "+---" * 10 + "+"'}}
dots for ground: {source: *game, edits: {'"-"': '"."'}}
maps that touch: {source: *game, edits: {pass: show(at)}}
double spaced: {source: *game, edits: {pass: 'show(at); print("Next")', '"".join(row)': '*row, "\n"'}}
rule like a row below: {source: *game, edits: {pass: 'show(at); print("-" * 10)', "    show(at)\nplay": "play"}}
border of dashes: {source: *game, edits: {"    show(at)\n": "    print('-' * 10); show(at); print('-' * 10)\n"}}
another glyph: {source: *game, edits: {'"@"': '"P"'}, review: [moves], fails: [players]}
ids from one: {source: *game, edits: {'"@"': '("@" if len(at) == 1 else str(at.index((x, y)) + 1))'}, fails: [players]}
every square marked: {source: *game, edits: {'(x, y) in at else': 'True else'}, fails: [moves, edges, players, collisions]}

header read as row and column: {source: *game, edits: {"int(who), int(way)": "int(way), int(who)"}, fails: [moves], mistake: skewed}
drawn transposed: {source: *game, edits: {"if (x, y) in at else": "if (y, x) in at else"}, fails: [moves]}
up is down: {source: *game, edits: {'"up": (0, -1), "down": (0, 1)': '"up": (0, 1), "down": (0, -1)'}, fails: [moves]}
transposed and no collisions: {source: *game, edits: {"int(who), int(way)": "int(way), int(who)", " and (x, y) not in at": ""}, fails: [moves, collisions]}
down does nothing: {source: *game, edits: {'"down": (0, 1)': '"down": (0, 0)'}, fails: [moves]}
eleven columns: {source: *game, edits: {"for x in range(10)": "for x in range(11)"}, fails: [moves], mistake: size}
never moves: {source: *game, edits: {"at[who] = (x, y)": "continue"}, fails: [moves, edges, players, collisions], mistake: still}
wraps round: {source: *game, edits: {"if 0 <= x < 10": "x, y = x % 10, y % 10\n        if 0 <= x < 10"}, fails: [edges]}
one edge open: {source: *game, edits: {"y < 10": "y <= 10"}, fails: [edges]}
gives up at an edge: {source: *game, edits: {pass: "if not 0 <= x < 10: break"}, fails: [edges]}
no collisions: {source: *game, edits: {" and (x, y) not in at": ""}, fails: [collisions]}
left squares stay taken: {source: *game, edits: {"at = []": "at = []; been = []", "not in at:": "not in at + (been if len(at) > 1 else []):\n            been.append(at[who])"}, fails: [collisions]}
no extension: {source: *game, edits: {"int(who or 0)": "{'': 0}[who]"}, fails: [players, collisions]}
extension only: {source: *game, edits: {"int(who or 0)": "int(who)"}}
exactly two players:
  source: *game
  edits: {"at = []": "at = [tuple(map(int, next(lines).split(','))) for _ in 'ab']", "if way.isdigit()": "if False"}
  fails: [players]
every move goes to the first player: {source: *game, edits: {"int(who or 0)": "0"}, fails: [players]}
the same, and no collisions: {source: *game, edits: {"int(who or 0)": "0", " and (x, y) not in at": ""}, fails: [players, collisions]}
shows only the first player: {source: *game, edits: {"    show(at)": "    show(at[:1])"}, fails: [players, collisions]}
eleven rows, or a dividing line: {source: *game, edits: {"for y in range(10)": "for y in range(11)"}, review: [moves]}
typed lines under a banner that looks like a menu:
  source: *game
  edits: {'play(open("level.txt"))': "print('Ready? 1, 2, 3, go!')\nplay(iter(input, ''))"}
a way in that only another language tells:
  source: *game
  edits: {'play(open("level.txt"))': "while input('Başlamak için basla yazın: ') != 'basla': pass\nplay(open('a.txt'))"}
  review: [moves, edges, players, collisions]
