"""The race's cases as check50 checks. They are listed again here, so that check50 need not spend time on the spec."""

import re

import check50

MEANS = {
    "3 6 12": "7.00",
    "2": "2.00",
    "2 1 0 -1 -3": "-0.20",
    "2.5 3.5": "3.00",
    "1 2": "1.50",
    "10 20 30 40": "25.00",
    "1 1 2": "1.33",
    "-5 -10 -15 -21": "-12.75",
    "1 2 3 4 5 6": "3.50",
    "999 -999 0.5 100 7": "21.50",
}


def add_check(name: str, numbers: str, mean: str) -> None:
    def check() -> None:
        program = check50.run("python3 average.py")
        for answer in [*numbers.split(), "q"]:
            program.stdin(answer, prompt=False)
        program.stdout(re.escape(f"Average: {mean}"), f"Average: {mean}").exit(0)

    check.__name__ = check.__qualname__ = name
    check.__doc__ = f"the mean of {numbers} is {mean}"
    globals()[name] = check50.check()(check)


for place, case in enumerate(MEANS.items()):
    add_check(f"case{place}", *case)
