plain loop:
  fails: [range, pairs]
  source: &loop |
    for n in range(1, 101):
        if n % 15 == 0:
            print("FizzBuzz")
        elif n % 3 == 0:
            print("Fizz")
        elif n % 5 == 0:
            print("Buzz")
        else:
            print(n)
title that looks like the word for zero: {source: *loop, edits: {"for n": "print(\"FizzBuzz\")\nfor n"}, fails: [range, pairs]}
starts at zero: {source: *loop, edits: {"1, 101": "101"}, fails: [base, range, pairs], mistake: starts_early}
stops at 99: {source: *loop, edits: {"101": "100"}, fails: [base, range, pairs], mistake: stops_early}
goes on to 101: {source: *loop, edits: {"101": "102"}, fails: [base, range, pairs], mistake: runs_on}
never says both: {source: *loop, edits: {"n % 15 == 0": "False"}, fails: [base, range, pairs], mistake: both}
misspelt: {source: *loop, edits: {'"Fizz"': '"Fuzz"'}, fails: [base, range, pairs], mistake: word}
both words on lines of their own: {source: *loop, edits: {FizzBuzz: 'Fizz\nBuzz'}, fails: [base, range, pairs]}
number as well as word: {source: *loop, edits: {"else:": "if True:"}, fails: [base, range, pairs]}
spaced words on one line: {source: *loop, edits: {FizzBuzz: Fizz Buzz, '")': '", end=" ")', (n): '(n, end=" ")'}, fails: [range, pairs]}
sentences: {source: *loop, edits: {'print("': 'print(n, "is a ', (n): '(n, "is no multiple of 3 or 5")'}, fails: [range, pairs]}
labels on one line: {source: *loop, edits: {"    if n % 15": "    print(n, end=': ')\n    if n % 15", '")': '", end=", ")', (n): '(n, end=", ")'}, fails: [range, pairs]}
asks for the end: {source: *loop, edits: {"101": "int(input('How high? ')) + 1"}, fails: [range, pairs]}
asks for the end and stops short: {source: *loop, edits: {"101": "int(input('How many numbers? '))"}, fails: [base, range, pairs]}
asks with no words: {source: *loop, edits: {"1, 101": "int(input()), int(input())"}, fails: [range, pairs]}
needs an argument: {source: *loop, edits: {"for n": "import sys\nfor n", "101": "int(sys.argv[1]) + 1"}, fails: [range, pairs]}
pauses at each number: {source: *loop, edits: {"    if n % 15": "    input('Press Enter')\n    if n % 15"}, fails: [range, pairs]}
asks for everything:
  fails: [range, pairs]
  source: |
    name = input("What is your name? ")
    if input("Ready to play? (y/n) ") == "y":
        a = int(input("Number for Fizz: "))
        b = int(input("Number for Buzz: "))
        top = int(input("Count up to: "))
        for n in range(1, top + 1):
            print("Fizz" * (n % a == 0) + "Buzz" * (n % b == 0) or n)
one number only:
  fails: [base, range, pairs]
  source: |
    def fizzbuzz(n):
        return "Fizz" * (n % 3 == 0) + "Buzz" * (n % 5 == 0) or n
    while True:
        print(fizzbuzz(int(input("Number: "))))
three parameters that are no range:
  fails: [range, pairs]
  source: |
    def fizzbuzz(limit, x, y):
        for n in range(1, limit + 1):
            print("Fizz" * (n % x == 0) + "Buzz" * (n % y == 0) or n)
    fizzbuzz(100, 3, 5)

everything:
  source: &full |
    def fizzbuzz(start=1, end=101, step=1, rules=((3, "Fizz"), (5, "Buzz"))):
        for n in range(start, end, step):
            print("".join(word for by, word in rules if n % by == 0) or n)
    fizzbuzz()
a countdown hides the missing hundred: {source: *full, edits: {"fizzbuzz()": "fizzbuzz(1, 100)\nfizzbuzz(100, 0, -1)"}, fails: [base]}
a countdown follows the hundred: {source: *full, edits: {"fizzbuzz()": "fizzbuzz()\nfizzbuzz(100, 0, -1)"}}
shows off other words only: {source: *full, edits: {"fizzbuzz()": "fizzbuzz(rules=[(3, 'Fizz'), (5, 'Buzz'), (10, 'Pop')])"}}
adds one to the end: {source: *full, edits: {"end=101": "end=100", "end, step)": "end + 1, step)"}, fails: [range], mistake: stops_early}
includes the end going down: {source: *full, edits: {"end=101": "end=100", "end, step)": "end + (1 if step > 0 else -1), step)"}, fails: [range], mistake: runs_on}
ignores the step: {source: *full, edits: {"end, step)": "end)"}, fails: [range]}
sorts the pairs: {source: *full, edits: {"in rules": "in sorted(rules)"}, fails: [pairs], mistake: both}
uses two pairs at most: {source: *full, edits: {"in rules": "in rules[:2]"}, fails: [pairs]}
ignores what it is given: {source: *full, edits: {"range(start, end, step)": "[*range(1, 101), *range(100, 0, -1)]", "in rules": "in [(3, 'Fizz'), (5, 'Buzz')]"}, fails: [range, pairs]}
pairs words with tests: {source: *full, edits: {'(3, "Fizz"), (5, "Buzz")': '(lambda n: n % 3 == 0, "Fizz"), (lambda n: n % 5 == 0, "Buzz")', "n % by == 0": "by(n)"}, fails: [pairs]}
asks before it defines anything: {source: *full, edits: {"def ": "size = int(input('Size? '))\ndef "}}
nameless parameters:
  source: |
    def f(a, b, c, d):
        i = d
        while (i < a) if c > 0 else (i > a):
            yield "".join(b[k] for k in b if i % k == 0) or i
            i += c
only counts up:
  fails: [range, pairs]
  source: |
    def fizzbuzz(start, end, step):
        while start <= end:
            print("Fizz" * (start % 3 == 0) + "Buzz" * (start % 5 == 0) or start)
            start += step
    fizzbuzz(1, 100, 1)
counts down for ever:
  fails: [range, pairs]
  source: |
    def fizzbuzz(start, end, step):
        while start <= end or step < 0:
            print("Fizz" * (start % 3 == 0) + "Buzz" * (start % 5 == 0) or start)
            start += step
    fizzbuzz(1, 100, 1)
returns inside the loop:
  fails: [base, range, pairs]
  source: |
    def fizzbuzz(start, end, step):
        for n in range(start, end, step):
            return "Fizz" * (n % 3 == 0) + "Buzz" * (n % 5 == 0) or n
    print(fizzbuzz(1, 101, 1))
gathers results in a global:
  fails: [pairs]
  source: |
    said = []
    def fizzbuzz(start, end, step):
        for n in range(start, end, step):
            said.append("Fizz" * (n % 3 == 0) + "Buzz" * (n % 5 == 0) or n)
        return said
    if __name__ == "__main__":
        print(fizzbuzz(1, 101, 1))
factory:
  source: |
    def make(words):
        def play(first, last, stride=1):
            return {n: "".join(w for d, w in words.items() if n % d == 0) or n for n in range(first, last, stride)}
        return play
class with records:
  source: |
    class Rule:
        def __init__(self, word, number):
            self.word, self.number = word, number
    class Game:
        def __init__(self, *rules):
            self.rules = rules
        def play(self, start, end, step):
            for n in range(start, end, step):
                print("".join(r.word for r in self.rules if n % r.number == 0) or n)
    Game(Rule("Fizz", 3), Rule("Buzz", 5)).play(1, 101, 1)
list of dicts:
  source: |
    def fizzbuzz(start, end, step, rules):
        for n in range(start, end, step):
            print("".join(r["word"] for r in rules if n % r["number"] == 0) or n)
pairs for one number at a time:
  fails: [range]
  source: |
    def label(number, **words):
        return "".join(w for w, d in words.items() if number % d == 0) or number
    for n in range(1, 101):
        print(label(n, Fizz=3, Buzz=5))
takes a range:
  fails: [pairs]
  source: |
    def fizzbuzz(number_range):
        for n in number_range:
            print("Fizz" * (n % 3 == 0) + "Buzz" * (n % 5 == 0) or n)
    fizzbuzz(range(1, 101))
in another language:
  fails: [range]
  source: |
    def zaehle(bis, regeln):
        for zahl in range(1, bis + 1):
            print("".join(wort for wort, teiler in regeln if zahl % teiler == 0) or zahl)
    print("Herzlich willkommen beim lustigen Spiel")
    zaehle(int(input("Bis wohin soll gespielt werden? ")), [("Fizz", 3), ("Buzz", 5)])
both bounds in one parameter:
  fails: [range]
  source: |
    def play(ends, table):
        for n in range(*ends[:2]):
            print("".join(word for word, by in table if n % by == 0) or n)
asks for its pairs:
  fails: [range, pairs]
  source: |
    while not 0 < (size := int(input("How many things? "))) < 6:
        print("From 1 to 5, please.")
    said = {(word := input("A word: ")): int(input(f"When should I say {word}? ")) for _ in range(size)}
    for n in range(1, int(input("Up to? ")) + 1):
        print("".join(word for word in said if n % said[word] == 0) or n)
needs its divisors as arguments:
  fails: [range, pairs]
  source: |
    import sys
    a, b, top = map(int, sys.argv[1:])
    for n in range(1, top + 1):
        print("Fizz" * (n % a == 0) + "Buzz" * (n % b == 0) or n)
starts with a plain zero: {source: *loop, edits: {"for n": "print(0)\nfor n"}, fails: [base, range, pairs], mistake: starts_early}
takes only its two divisors:
  fails: [range, pairs]
  source: |
    def game(p, q):
        for n in range(1, 101):
            print("Fizz" * (n % p == 0) + "Buzz" * (n % q == 0) or n)
