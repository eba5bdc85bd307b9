title: Two dice
criteria:
  total:
    title: Two dice are rolled and added
    cases:
      - {random: {from: 1..6, draws: [3, 5]}, expect: {numbers: {total: 8}}}
      - {random: {from: 1..6, draws: [6, 1]}, expect: {numbers: {total: 7}}}
