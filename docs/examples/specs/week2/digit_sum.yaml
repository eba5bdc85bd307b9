title: Sum of digits
criteria:
  result:
    title: The sum is right
    cases:
      - {call: digit_sum(7), expect: {returns: 7}}
      - {call: digit_sum(4096), expect: {returns: 19}}
  method:
    title: It uses recursion, not a loop
    source: {function: digit_sum, requires: recursion, forbids: [loop, "sum()"]}
  style:
    title: The names are clear
    manual: true
