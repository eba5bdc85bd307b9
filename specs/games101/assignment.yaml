title: Games 101
problems: [fizzbuzz, rps, grid]

# The handout has no syllabus, so edit these topics to fit your course.
placement:
  skip_percent: 90
  skip: Skip the course
  shown_above_percent: 50  # of a topic's points, over the problems that were handed in
  topics:
    - title: Loops and conditions
      shown_by: [fizzbuzz.base, rps.winner, grid.edges]
    - title: Input, chance and game state
      shown_by: [rps.choice, rps.computer, rps.score, rps.replay]
    - title: Functions and collections
      shown_by: [fizzbuzz.range, fizzbuzz.pairs]
    - title: Files and grids
      shown_by: [grid.moves, grid.edges]
    - title: Several objects at once
      shown_by: [grid.players, grid.collisions]

errata:
  - says: Fizz 3, Buzz 5 and Pop 10 turn 10 into FizzBuzzPop.
    trouble: 3 does not divide 10.
    ruling: >-
      Expect BuzzPop at 10 and FizzBuzzPop at 30. Following the handout at 10, for these three pairs alone,
      costs nothing.
  - says: Question 2's starter code runs `main` when `__name__ == "main"`.
    trouble: That is never true, so a program that keeps the line prints nothing.
    ruling: The grader runs `main` anyway and tells the student. No points are lost.
