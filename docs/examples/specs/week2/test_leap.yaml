title: Tests for is_leap
criteria:
  faults:
    title: The tests accept a correct is_leap, and catch each faulty one
    points: 2
    partial: true
    student_tests: {module: leap, passes: leap_correct.py, fails: [leap_every_century.py, leap_no_century.py]}
