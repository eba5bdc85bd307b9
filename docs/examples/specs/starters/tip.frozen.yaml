# Made from the reference by `grade validate --freeze`. Edit the spec, not this file.
amounts-64edab1c:
- answers:
    bill:
    - "286.01"
    percent:
    - "28"
  expect:
    numbers: {tip: 80.08, total: 366.09}
    tolerance: 0.01
- answers:
    bill:
    - "94.97"
    percent:
    - "28"
  expect:
    numbers: {tip: 26.59, total: 121.56}
    tolerance: 0.01
- answers:
    bill:
    - "99.09"
    percent:
    - "14"
  expect:
    numbers: {tip: 13.87, total: 112.96}
    tolerance: 0.01
- answers:
    bill:
    - "297.49"
    percent:
    - "25"
  expect:
    numbers: {tip: 74.37, total: 371.86}
    tolerance: 0.01
- answers:
    bill:
    - "175.61"
    percent:
    - "21"
  expect:
    numbers: {tip: 36.88, total: 212.49}
    tolerance: 0.01
