title: Savings goal
words:
  deposit: [add, save, amount]
  missing: [to go, left, remaining, need]
criteria:
  progress:
    title: Each deposit brings the goal of 100 nearer, and the program ends there
    cases:
      - steps:
          - {answers: {deposit: 30}, expect: {numbers: {missing: 70}}}
          - {answers: {deposit: 45}, expect: {numbers: {missing: 25}}}
          - {answers: {deposit: 25}, expect: {contains: goal reached}}
        expect: {exit_code: 0}
