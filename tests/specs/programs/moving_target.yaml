two humans:
  source: &game |
    import random
    names = [input("Player 1 name: "), input("Player 2 name: ")]
    totals = [0, 0]
    for number in range(random.randint(2, 10)):
        print("Round", number + 1)
        while True:
            target = random.randint(1, 100)
            first = int(input(names[0] + ", guess: "))
            second = int(input(names[1] + ", guess: "))
            print("Target:", target)
            off = [abs(first - target), abs(second - target)]
            best, points = int(off[1] < off[0]), abs(off[0] - off[1])
            totals[best] += points
            print(f"{names[best]} gets {points} points" if points else "Tie")
            if input(names[best] + ", another set? (y/n) ") != "y":
                break
    print(names[0], totals[0], names[1], totals[1])
    top = int(totals[1] > totals[0])
    print(names[top], "wins")

the words are the keys:
  source: *game
  edits: {', another set? (y/n) ") != "y"': ', do you want to CONTINUE or END the round? ") != "CONTINUE"'}
a menu that speaks of picking:
  source: *game
  edits: {', another set? (y/n) ") != "y"': ', pick an option: a) another set  b) end round ") == "b"'}
a plain question about ending:
  source: *game
  edits: {', another set? (y/n) ") != "y"': ', end the round? ") == "yes"'}
the next round is the way out:
  source: *game
  edits: {', another set? (y/n) ") != "y"': ': 1) Next set 2) Next round ") == "2"'}
a question before each round:
  source: *game
  edits: {'print("Round", number + 1)': 'input(f"Ready for round {number + 1}? ")'}
prompts that say little:
  source: *game
  edits: {"Player 1 name: ": "Who is archer 1? ", "Player 2 name: ": "Who is archer 2? ", ", guess: ": ", what is your next number? "}
both names at once, and guesses that look alike:
  source: *game
  edits:
    '[input("Player 1 name: "), input("Player 2 name: ")]': 'input("Both names: ").split(",")'
    'names[0] + ", guess: "': '"Guess: "'
    'names[1] + ", guess: "': '"Guess: "'
    totals = [0, 0]: 'while len(names) != 2: names = input("Two names, with a comma: ").split(",")

      totals = [0, 0]'
the target is never shown:
  source: *game
  edits: {'print("Target:", target)': pass, "random.randint(1, 100)": random.randrange(100) + 1}
one helper makes every draw:
  source: *game
  edits: {import random: "import random\ndef roll(a, b): return a + int(random.random() * (b - a + 1))", random.randint: roll}
the winner among the numbers:
  source: *game
  edits: {'"wins"': '"wins with", totals[top], "points to", names[1 - top] + "''s", totals[1 - top]'}
the winner is spoken to:
  source: *game
  edits: {'names[top], "wins"': 'f"Well done {names[top]}, you won. Bad luck {names[1 - top]}"'}
a scaled fraction from zero:
  source: *game
  edits: {"random.randint(1, 100)": int(random.random() * 100)}
  fails: [scoring]
the players choose the length:
  source: *game
  edits: {"random.randint(2, 10)": 'int(input("How many rounds? "))'}
  fails: [rounds]
a wrong award, rightly added up:
  source: *game
  edits: {"abs(off[0] - off[1])": "max(off) if off[0] != off[1] else 0"}
  fails: [scoring]
the two answers are swapped:
  source: *game
  edits: {', another set? (y/n) ") != "y"': ', [c]ontinue or [e]nd? ") == "c"'}
  fails: [control]
no round ever ends:
  source: *game
  edits: {'!= "y"': "is None"}
  fails: [rounds, control, result]

a computer that always says fifty:
  source: &computer |
    import random
    name = input("Your name: ")
    ours = theirs = 0
    for number in range(random.randint(2, 10)):
        while True:
            target = random.randint(1, 100)
            guess = int(input("Guess: "))
            other = 50
            print(f"you: {guess} | me: {other} | target: {target}")
            margin = abs(other - target) - abs(guess - target)
            if margin < 0:
                theirs -= margin
                print("I get", -margin, "points")
                if random.random() < 0.5:
                    break
            else:
                ours += margin
                print("You get", margin, "points")
                if input("(a)nother set or (s)top the round ") != "a":
                    break
    print(f"{name}: {ours}, computer: {theirs}")
    print("You win" if ours > theirs else "I win")
a computer that peeks:
  source: *computer
  edits: {other = 50: "other = max(1, min(100, target + random.randint(-20, 20)))"}
a computer with three guesses:
  source: *computer
  edits: {other = 50: "other = random.choice([25, 50, 75])"}
its coin and the target are drawn alike:
  source: *computer
  edits: {"random.randint(1, 100)": int(random.random() * 100) + 1}
we are asked even when it wins:
  source: *computer
  edits: {random.random() < 0.5: 'input("Another set? (y/n) ") != "y"'}
  fails: [control]
the computer's guess is never shown:
  source: *computer
  edits: {other = 50: "other = random.randint(1, 100)", " | me: {other}": ""}
the computer wins a tie:
  source: *computer
  edits: {margin < 0: margin <= 0}
  fails: [control]
the computer scores nothing:
  source: *computer
  edits: {theirs -= margin: pass}
  fails: [result]
another game against the computer:
  source: *computer
  edits: {'else "I win")': "else \"I win\")\ninput('Play again? (y/n) ')"}
one helper draws the computer's guess too:
  source: *computer
  edits:
    other = 50: other = roll(1, 100)
    random.randint: roll
    import random: "import random\ndef roll(a, b): return a + int(random.random() * (b - a + 1))"

always five rounds: {source: *game, edits: {"random.randint(2, 10)": "5"}, fails: [rounds]}
up to twenty rounds: {source: *game, edits: {"random.randint(2, 10)": "random.randint(2, 20)"}, fails: [rounds]}
a scaled count that stops at nine: {source: *game, edits: {"random.randint(2, 10)": "int(random.random() * 8) + 2"}, fails: [rounds]}
the count is in each heading: {source: *game, edits: {"for number in range(random.randint(2, 10))": "for number in range(n := random.randint(2, 10))", "number + 1)": "number + 1, 'of', n)"}, fails: [rounds]}
a fixed target: {source: *game, edits: {"random.randint(1, 100)": "50"}, fails: [scoring]}
a target up to 101: {source: *game, edits: {"random.randint(1, 100)": "random.randint(1, 101)"}, fails: [scoring]}
the further guess scores: {source: *game, edits: {"off[1] < off[0]": "off[1] > off[0]"}, fails: [scoring]}
player 2 chooses after a tie: {source: *game, edits: {"off[1] < off[0]": "off[1] <= off[0]"}, fails: [control]}
running totals in place of awards: {source: *game, edits: {"gets {points} points": "wins the set and now has {totals[best]} points"}}
totals only before each choice:
  source: *game
  edits: {"print(names[0], totals[0], names[1], totals[1])": "", "    if input(": "    print(names[0], totals[0], names[1], totals[1])\n        if input("}
a pause after each guess: {source: *game, edits: {"    second =": "    input('Press Enter and pass the keyboard')\n        second ="}}
names asked by number alone: {source: *game, edits: {" name: ": ": "}}
no winner declared: {source: *game, edits: {'print(names[top], "wins")': ""}, fails: [result]}
crashes at the end: {source: *game, edits: {"names[0], totals[0], names[1], totals[1]": "names[0] + totals[0]"}, fails: [result]}
