title: FizzBuzz
files: [fizzbuzz, fizz, fb, q1, question 1]
clues: [fizz, buzz]
referee: fizzbuzz/referee.py

settings:
  last: 100
  pairs: {Fizz: 3, Buzz: 5}

# What prompts and parameters call each value. They only say what to try first.
words:
  first: [start, starting, begin, beginning, first, from, low, lo, lower, lowest, min, minimum, smallest, initial]
  last: [end, ending, stop, last, limit, up to, until, till, to, high, hi, upper, highest, max, maximum, largest, finish,
    final, count, how many, how far, "n"]
  step: [step, steps, stride, increment, inc, by, interval, jump, skip, delta, gap]
  span: [range, rng, span, bounds, limits]
  pairs: [pairs, rules, mapping, map, words, divisors, replacements, substitutions, table, lookup, dict, config, combos]
  word: [word, label, text, phrase, name, string, str]
  divisor: [divisor, divisible, multiple, factor, num, number, mod, div, value]
  common: [fizz, buzz, fizzbuzz, pop, extension, multiples]

criteria:
  base:
    title: 1 to 100, with Fizz, Buzz and FizzBuzz
    points: 4
    hint: Loop from 1 to 100 and print one thing for each number. `n % 3 == 0` tests for a multiple of 3.
    mistakes:
      stops_early: range() leaves out its end, so 1 to 100 is range(1, 101).
      runs_on: The last number should be 100. Check where your loop stops.
      starts_early: range(101) starts at 0, which counts as a multiple of everything. Give range() a start of 1.
      both: Test for a multiple of both 3 and 5 first. An if/elif chain stops at the first test that is true.
      word: Multiples of 3 say Fizz and multiples of 5 say Buzz, in place of the number. Check each test and spelling.
  range:
    title: Any range, with any step
    points: 3
    hint: Give the function start, end and step as parameters, and loop over range(start, end, step).
    mistakes:
      stops_early: >-
        Counting down, the end is lower than the start: `end + 1` stops too soon, and `n <= end` is never true.
      runs_on: Counting down, the end is left out, as range() leaves it out. 100, 0, -1 finishes on 1.
      both: Test for a multiple of both 3 and 5 first. An if/elif chain stops at the first test that is true.
      word: Multiples of 3 say Fizz and multiples of 5 say Buzz, in place of the number. Check each test and spelling.
    cases:
      - given: {start: 10, end: 58, step: 4}
      - name: The handout's countdown
        given: {start: 100, end: 0, step: -1}
      - given: {start: 7, end: 32, step: 1}
      - given: {start: 50, end: 20, step: -3}
      - given: {start: 95, end: 160, step: 7}
  pairs:
    title: Any number of word and number pairs
    points: 3
    hint: >-
      Take the pairs as one parameter, such as a list or a dict. For each number, go through them all and add each
      word whose number divides it; print the number if none did.
    mistakes:
      both: Add every matching word, in the order in which the pairs were given. Do not sort them or stop at the first.
    cases:
      - given: {pairs: {Zip: 4, Bang: 7}}
      - name: The handout's three pairs
        # The handout wants FizzBuzzPop at 10, which is no multiple of 3, so either answer is taken there.
        given: {pairs: {Fizz: 3, Buzz: 5, Pop: 10}, or: {10: FizzBuzzPop}}
      - name: In no sorted order
        given: {pairs: {Moo: 5, Zap: 2, Baa: 3}}
      - given: {pairs: {Ping: 6}}
      - given: {pairs: {Tic: 3, Tac: 4, Toe: 11, Woof: 2, Oink: 13, Hiss: 9}}
