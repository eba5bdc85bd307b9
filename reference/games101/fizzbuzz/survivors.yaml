- lines: [def fizzbuzz(]
  why: >-
    Only a default has changed. The function still gives the hundred when it is handed the bounds and Fizz 3, Buzz 5,
    and the script's own run could be a demonstration of the extensions.
- lines: [if __name__, fizzbuzz()]
  why: A script that only defines a function which gives the hundred is accepted.
