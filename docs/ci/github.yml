# Save as .github/workflows/grade.yml in a student's repository, with the kit as .grader/kit.zip.
name: Grade
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.15"
      - uses: actions/setup-node@v7 # only for JavaScript submissions
        with:
          node-version: "26"
      - run: pip install .grader/kit.zip
      - run: grade . --student --out reports --fail-under 90
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: reports
          path: reports
