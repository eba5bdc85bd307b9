title: Days until the new year
criteria:
  days:
    title: The days are counted from today
    cases:
      - {now: 2031-12-25, expect: {numbers: {days: 7}}}
      - {now: 2032-02-01, expect: {numbers: {days: 335}}}
