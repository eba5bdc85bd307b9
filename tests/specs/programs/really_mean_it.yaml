word:
  source: &word |
    numbers = []
    while True:
        text = input("Enter a number, or done to finish: ")
        if text == "done":
            break
        numbers.append(float(text))
    mean = sum(numbers) / len(numbers)
    print(f"Average: {mean:.2f}")
blank line: {source: *word, edits: {", or done to finish": " (blank to stop)", '"done"': '""'}}
symbol: {source: *word, edits: {"done to": "= to", '"done"': '"="'}}
odd word told in a banner: {source: *word, edits: {", or done to finish": "", '"done"': '"banana"', "numbers = []": "print('Say banana when you have no more.')\nnumbers = []"}}
any letter: {source: *word, edits: {"done to": "any letter to", 'text == "done"': text.isalpha()}}
word never told: {source: *word, edits: {", or done to finish": ""}, review: [sentinel]}
name, pause and another go:
  source: *word
  edits:
    "numbers = []": "input('Your name? ')\ninput('Ready? (yes/no) ') == 'yes' or exit()\nnumbers = []"
    "mean = ": "input('Press Enter to see the result')\nmean = "
    '2f}")': "2f}\")\ninput('Another set? (y/n) ')"
demonstration, echo, count and sum:
  source: *word
  edits:
    "numbers = []": "print('For example, 3, 6 and 12 give Average: 7.00')\nnumbers = []"
    "Average: {mean:.2f}": "The mean of the {len(numbers)} numbers {numbers} is {mean:.2f}. Sum: {sum(numbers):.2f}"
unformatted and formatted: {source: *word, edits: {"Average: {mean:.2f}": "Rounded {mean:.2f}, exactly {mean}"}}
running mean only: {source: *word, edits: {"float(text))": "float(text))\n    print(f'{sum(numbers) / len(numbers):.2f}')", 'print(f"Average: {mean:.2f}")': ""}}
starts over: {source: *word, edits: {"break": "print(f'Mean {sum(numbers) / len(numbers):.2f}'); numbers = []; continue"}}
remark that depends on the mean: {source: *word, edits: {"Average: {mean:.2f}": "{'Great, you got' if mean > 5 else 'Only'} {mean:.2f} on average"}}

zero stops: {source: *word, edits: {"done to": "0 to", 'text == "done"': "float(text) == 0"}, fails: [sentinel], mistake: number}
a negative stops: {source: *word, edits: {"done to": "a negative one to", 'text == "done"': "float(text) < 0"}, fails: [sentinel]}
a secret number stops too: {source: *word, edits: {'text == "done"': 'text == "done" or float(text) == 4242'}, fails: [sentinel]}
refuses negatives: {source: *word, edits: {"    numbers.append": "    if float(text) < 0:\n        print('Invalid')\n        continue\n    numbers.append"}, fails: [sentinel], mistake: dropped}
digits only: {source: *word, edits: {"    numbers.append": "    if text.isdigit(): numbers.append"}, fails: [average, sentinel], mistake: fractions}
counts the number that stops it: {source: *word, edits: {"done to": "-1 to", 'text == "done"': 'text == "-1"', "sum(numbers) / len(numbers)": "(sum(numbers) - 1) / (len(numbers) + 1)"}, fails: [average, sentinel], mistake: miscounted}
counts the word: {source: *word, edits: {"len(numbers)": "(len(numbers) + 1)"}, fails: [average], mistake: miscounted}
floor division: {source: *word, edits: {" / ": " // "}, fails: [average], mistake: whole}
prints the sum: {source: *word, edits: {" / len(numbers)": ""}, fails: [average]}
keeps the last number: {source: *word, edits: {"sum(numbers)": "numbers[-1]"}, fails: [average]}
whole mean: {source: *word, edits: {".2f": ".0f"}, fails: [average, format]}
unformatted: {source: *word, edits: {":.2f": ""}, fails: [format], mistake: unpadded}
never prints it: {source: *word, edits: {"Average: {mean:.2f}": Thanks}, fails: [average, format]}
crashes at the end: {source: *word, edits: {"float(text)": text}, fails: [average, format]}
converts the word: {source: *word, edits: {'text == "done"': 'float(text) == "done"'}, fails: [average, format, sentinel]}
prints the handout's answers: {source: *word, edits: {"{mean:.2f}": "7.00 2.00 -0.20"}, fails: [average, format]}
prints every answer: {source: *word, edits: {'print(f"Average: {mean:.2f}")': "for n in range(-100, 900): print(f'Average: {n / 100:.2f}')"}, fails: [average, format]}
asks for nothing:
  fails: [average, format, sentinel]
  source: |
    print("Average: 7.00")

question:
  source: &question |
    total = count = 0
    while True:
        total += float(input("Number: "))
        count += 1
        if input("Another? (y/n) ") != "y":
            break
    print("Mean is", format(total / count, ".2f"))
answered by digits: {source: *question, edits: {"Another? (y/n)": "Enter 1 to add a number or 0 to quit:", '"y"': '"1"'}}
answered by Enter: {source: *question, edits: {"Another? (y/n)": "Press Enter for more, or type stop:", '"y"': '""'}}
asked the other way: {source: *question, edits: {"Another? (y/n)": "Was that the last one?", '!= "y"': '== "yes"'}}
no prompts: {source: *question, edits: {'"Number: "': "", '"Another? (y/n) "': ""}}
menu:
  source: |
    numbers = []
    while (choice := input("A) Add a value\nB) Show the average\nC) Exit\nChoice: ")) != "C":
        if choice == "A":
            numbers.append(float(input("Value: ")))
        elif choice == "B":
            print("%.2f" % (sum(numbers) / len(numbers)))
always five:
  fails: [sentinel]
  mistake: count
  source: &five |
    numbers = [float(input(f"Number {n + 1}: ")) for n in range(5)]
    print(f"Average: {sum(numbers) / len(numbers):.2f}")
always two: {source: *five, edits: {"(5)": "(2)"}, fails: [sentinel]}
count first: {source: *five, edits: {"(5)": "(int(input('Size: ')))"}, fails: [sentinel], mistake: count}
one line:
  review: [sentinel]
  source: |
    numbers = [float(n) for n in input("Numbers, separated by commas: ").split(",")]
    print(f"Average: {sum(numbers) / len(numbers):.2f}")
asks for a pass mark too: {source: *five, edits: {"print(": "goal = float(input('Target? '))\nprint("}, fails: [sentinel]}
prompt that lists the numbers so far: {source: *word, edits: {'"Enter a number, or done to finish: "': 'f"So far {numbers}. Type done to finish, undo to go back: "'}}
loses the first number: {source: *word, edits: {"numbers = []": "numbers = []\ninput('Enter the first number: ')"}, fails: [average]}
loses the first number at the same prompt: {source: *word, edits: {"numbers = []": "numbers = []\ninput('Enter a number, or done to finish: ')"}, fails: [average]}
menu of two that speaks of numbers:
  source: |
    numbers = []
    while int(input("1: Enter a number\n2: Average\n")) == 1:
        numbers.append(float(input("Enter a number: ")))
    print(f"{sum(numbers) / len(numbers):.2f}")
always three, and again:
  fails: [sentinel]
  source: |
    while True:
        a, b, c = float(input("Maths: ")), float(input("Art: ")), float(input("Music: "))
        print("Marks cannot be negative" if min(a, b, c) < 0 else f"Average: {(a + b + c) / 3:.2f}")
        if input("Again? (y/n) ") == "n":
            break
in a script without spaces: {source: *word, edits: {"Enter a number, or done to finish": 数を入れて下さいqで終了, '"done"': '"q"', "Average: {mean:.2f}": "平均は{mean}"}, fails: [format]}
in a language that the vocabulary lacks: {source: *word, edits: {"Enter a number, or done to finish": "Anna luku tai lopeta painamalla Enter", '"done"': '""', Average: Keskiarvo}}
wrong, in such a language: {source: *word, edits: {"Enter a number, or done to finish": "Anna luku tai kirjoita loppu", '"done"': '"loppu"', Average: Keskiarvo, "sum(numbers)": "max(numbers)", " / len(numbers)": " / 2"}, review: [average]}
a mean for each student:
  fails: [sentinel]
  source: |
    students, tests = int(input("How many students? ")), int(input("How many tests each? "))
    for _ in range(students):
        name = input("Name: ")
        print(name, "averages %.2f" % (sum(float(input("Score: ")) for _ in range(tests)) / tests))
a name with each score: {source: *word, edits: {"Enter a number, or": "Student's name, or", "float(text)": "float(input(f'Score for {text}: '))"}}
no way out: {source: *word, edits: {", or done to finish": "", 'text == "done"': "False"}, fails: [average, format, sentinel]}
count asked like a yes or no: {source: *five, edits: {"(5)": "(int(input('Would you say the no. of items? ')))", float: int}, fails: [average, sentinel]}
blank line told in other words: {source: *word, edits: {", or done to finish": " (you stop by giving nothing)", '"done"': '""'}}
blank line never told: {source: *word, edits: {", or done to finish": "", '"done"': '""'}, review: [sentinel]}
zero ends a set, and the next set adds to it:
  fails: [sentinel]
  source: |
    numbers = []
    while input("Any numbers? (y/n) ") == "y":
        while (text := input("Number, or done: ")) != "done":
            numbers.append(float(text))
            if numbers[-1] == 0:
                break
        print(f"Average: {sum(numbers) / len(numbers):.2f}")
does the opposite of what it asks: {source: *question, edits: {'!= "y"': '== "y"'}, review: [sentinel]}
a banner that only mentions quitting:
  source: *word
  edits: {", or done to finish": "", 'text == "done"': text.isalpha(), "numbers = []": "print('Never quit!')\nnumbers = []"}
  review: [sentinel]
decimal comma: {source: *word, edits: {'2f}")': '2f}".replace(".", ","))'}}
wrong, under a header full of names: {source: *word, edits: {"numbers = []": "\"\"\"\nZofia Brandt\nNightschool bootcamp, cohort osprey\n\"\"\"\nnumbers = []", " / ": " * "}, fails: [average]}
a banner's number is no sentinel:
  source: *word
  edits: {", or done to finish": "", 'text == "done"': text.isalpha(), "numbers = []": "print('For 999, the average is 999.')\nnumbers = []"}
  review: [sentinel]
the prompt speaks of the next number: {source: *word, edits: {"Enter a number, or done to finish: ": "Next number, or done to finish? "}}
the quit word is on a line of its own, and the mean is wrong:
  source: *word
  edits: {"Enter a number, or done to finish: ": 'Enter a number.\nEnter done to exit. ', "len(numbers)": "(len(numbers) + 1)"}
  fails: [average]
divides by one too few: {source: *word, edits: {"len(numbers)": "max(len(numbers) - 1, 1)"}, fails: [average]}
drops the sign of the mean: {source: *word, edits: {"sum(numbers)": "abs(sum(numbers))"}, fails: [average]}
floor division, and refuses negatives:
  source: *word
  edits: {" / ": " // ", "    numbers.append": "    if float(text) >= 0: numbers.append"}
  fails: [average, sentinel]
refuses numbers over 100: {source: *word, edits: {"    numbers.append": "    if float(text) <= 100: numbers.append"}, fails: [sentinel], mistake: dropped}
asks to confirm the stop: {source: *word, edits: {'text == "done":': 'text == "done" and input("Are you sure? (y/n) ") == "y":'}}
a running mean before each question: {source: *question, edits: {"    if input": "    print(f'Mean so far: {total / count:.2f}')\n    if input"}}
a wrong mean after a question about quitting: {source: *question, edits: {"Another? (y/n)": "Enter q to quit or c to continue:", '"y"': '"c"', "total / count": "total / (count + 1)"}, fails: [average]}
demands two numbers before the word: {source: *word, edits: {"        break": "        if len(numbers) > 1: break\n        print('Two at least')\n        continue"}, fails: [sentinel], mistake: too_few}
