"""The keys of `expect` accept any wording, and reject echoed or constant output."""

import pytest


@pytest.mark.parametrize(
    ("expected_value", "printed", "right"),
    [
        ("7.00", "mean=7.00.", True),
        ("7.00", "17.00", False),
        ("7.00", "-7.00", False),
        ("7.00", "x -7.00", False),
        ("7.00", "7.001", False),
        ("7.00", "---7.00---", True),
        ("5", "0.5", False),
        ("5", "5.5", False),
        ("5", "4,5,6", True),
        ("250", "1,250", False),
        ("valid", "invalid", False),
        ("Mean: 2", "Mean: 20", False),
    ],
)
def test_contains_respects_boundaries(get_verdict, expected_value, printed, right):
    assert get_verdict([f"{{expect: {{contains: '{expected_value}'}}}}"], f"print({printed!r})") == (
        "pass" if right else "fail"
    )


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("print(['even', 'odd'][int(input('even or odd? ')) % 2])", "pass"),
        ("print(['odd', 'even'][int(input('even or odd? ')) % 2])", "fail"),
        ("print(input(), 'even odd')", "fail"),
    ],
)
def test_contains_is_not_satisfied_by_a_prompt_or_by_every_answer(get_verdict, source, expected):
    assert (
        get_verdict(["{input: 2, expect: {contains: even}}", "{input: 3, expect: {contains: odd}}"], source) == expected
    )


def test_lacks_needs_a_program_that_works(get_verdict):
    case = ["{input: 1, expect: {lacks: error}}"]
    sources = ["input()", "input(); print('ERROR')", "input(); 1 / 0"]
    assert [get_verdict(case, source) for source in sources] == ["pass", "fail", "fail"]


SQUARES = [f"{{input: {n}, expect: {{numbers: {{square: {n * n}}}}}}}" for n in (1, 4, 50)]


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("print(n * n)", "pass"),
        ("print(f'{n} to the power 2 is {n * n:,}.')", "pass"),
        ("print(f'{n * n:.1f} dot' + 's' * (n > 1))", "pass"),
        ("input(f'That makes {n * n}. Press Enter')", "pass"),
        ("print(n)", "fail"),
        ("print(f'{n} gives {n * n if n > 1 else 0}')", "fail"),  # the echo is no answer
        ("print(f'Step 1: {n * n if n > 1 else 0}')", "fail"),  # nor is a constant
        ("print(1, 16, 2500)", "fail"),
        ("print(*range(3000), sep='\\n')", "fail"),
        ("print(-n * n)", "fail"),
    ],
)
def test_numbers(get_verdict, rest, expected):
    assert get_verdict(SQUARES, f"n = int(input('Number, such as 16: '))\n{rest}") == expected


def test_a_number_that_only_happens_to_be_right_is_no_answer(get_verdict):
    cases = ["{input: ann bo, expect: {numbers: {longest: 3}}}", "{input: di emma, expect: {numbers: {longest: 4}}}"]
    assert get_verdict(cases, "for name in input().split(): print(name, len(name))") == "fail"
    assert get_verdict(cases, "name = max(input().split(), key=len); print(name, len(name))") == "pass"


def test_a_prompts_number_is_no_answer_even_in_a_lone_case(get_verdict):
    case = ["{input: [2, 8], expect: {numbers: {product: 16}}}"]
    assert get_verdict(case, "input('First (up to 16): '); input('Second (up to 16): '); print('Bye')") == "fail"


@pytest.mark.parametrize(
    ("options", "printed", "expected"),
    [
        ("", "0.333333", "pass"),
        ("", "0.3", "fail"),
        (", tolerance: 0.05", "0.3", "pass"),
        (", decimals: 2", "0.333", "fail"),
        (", decimals: 2", "$0.33", "pass"),
    ],
)
def test_tolerance_and_format(get_verdict, options, printed, expected):
    assert get_verdict([f"{{expect: {{numbers: {{third: 0.33}}{options}}}}}"], f"print('{printed}')") == expected


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("The first 4 terms: 1, 1, 2, 3", "pass"),
        ("[1, 1, 2, 3]", "pass"),
        ("Here are 4\nTerm 1: 1\nTerm 2: 1\nTerm 3: 2\nTerm 4: 3\nSum 7", "pass"),
        ("1 1 2 3 5", "fail"),
        ("0\n1\n1\n2\n3", "fail"),
        ("1 1 2", "fail"),
    ],
)
def test_sequence(get_verdict, printed, expected):
    assert get_verdict(["{expect: {sequence: [1, 1, 2, 3]}}"], f"print({printed!r})") == expected


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("print(n, 'is prime' if prime else 'is not a prime')", "pass"),
        ("print('== Prime or composite =='); print('PRIME' if prime else 'Composite!')", "pass"),
        ("print('Prime:', prime)", "pass"),
        ("print(n, 'is not prime' if prime else 'is prime')", "fail"),
        ("print(n, 'is prime')", "fail"),
        ("print('prime'); print('composite')", "fail"),
        ("print('Thank you')", "fail"),
        ("print('Is it prime?', prime)", "pass"),
        ("print('Is it prime?', 'No' if prime else 'Yes')", "fail"),
        ("print('A prime!' if prime else 'Sorry, no prime here')", "pass"),
        ("print('It has no factor' if prime else 'It has a factor')", "review"),
    ],
)
def test_says(get_verdict, rest, expected):
    cases = ["{input: 7, expect: {says: prime}}", "{input: 9, expect: {says: composite}}"]
    source = f"n = int(input('Is it prime? Try a number: '))\nprime = n == 7\n{rest}"
    assert get_verdict(cases, source, "words: {prime: [prime], composite: [composite]}") == expected


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("print(f'A mark of {n} earns a {letter}. Have a nice day')", "pass"),
        ("print(letter, 'is what I\\'d give')", "pass"),
        ("print('Not bad:', letter.lower())", "pass"),
        ("print('A mark of', n, 'earns a B')", "fail"),
        ("print('Have a nice day' if n > 90 else letter)", "review"),
    ],
)
def test_says_tells_a_letter_from_an_article(get_verdict, rest, expected):
    cases = [f"{{input: {n}, expect: {{says: {letter}}}}}" for n, letter in ((95, "A"), (85, "B"), (65, "D"))]
    source = f"n = int(input('Mark: '))\nletter = 'DCBA'[n // 10 - 6]\n{rest}"
    assert get_verdict(cases, source, "words: {A: [A], B: [B], D: [D]}") == expected


@pytest.mark.parametrize(
    ("expect", "printed", "expected"),
    [
        ("table: [[1, 5], [2, 10]]", "Hello\nBags: 1\nCost: 5\n\nBags: 2\nCost: 10", "pass"),
        ("table: [[1, 5], [2, 10]]", "Bags: 1\nCost: 5\nBags: 2\nCost: 10\nBags: 3\nCost: 15", "fail"),
        ("table: [[1, 5], [2, 10]]", "1 5\n1.5 7.5\n2 10\n2.5 12.5", "fail"),
        ("table: [[1, 5], [2, 10]]", "Cost Bags\n5 1\n10 2", "review"),
        ("lines: [Item 1, Item 2]", "Hello\nITEM  1\n\nitem 2 \nBye", "pass"),
        ("lines: [Item 1, Item 2]", "Item 1\nItem 2\nItem 3", "fail"),
        ("lines: [Item 1, Item 2]", "Item 2\nItem 1", "fail"),
        ("lines: [Item 1, Item 2], any_order: true", "Item 2\nItem 1", "pass"),
        ("lines: [' *', '***'], exact: true", " * \n***", "pass"),
        ("lines: [' *', '***'], exact: true", "*\n***", "fail"),
        ("lines: ['*', '**']", "*\n**\n***", "fail"),
        ("table: [[1, 5], [2, 10]]", "Table of 5\n1 x 5 = 5\n-----\n2 x 5 = 10\nTotal 15", "pass"),
        ("table: [[1, 5], [2, 10]]", "0 x 5 = 0\n1 x 5 = 5\n2 x 5 = 10", "fail"),
        ("table: [[1, 5], [2, 10]]", "1 5\n2 100", "fail"),
        ("table: [[1, 5], [2, 10]]", "1 2 3 4 5 6 7 8 9 10\n1 2 3 4 5 6 7 8 9 10", "fail"),
        (
            'grid: "X.O\\n.X.\\n..."',
            ". . .\n. . .\n. . .\nNow:\n X | . | O\n---+---+---\n . | X | .\n . | . | .",
            "pass",
        ),
        ('grid: "X.O\\n.X.\\n..."', "X.O\n.X.\n...\nNow:\nX.O\n.X.\n..#", "fail"),
    ],
)
def test_layouts(get_verdict, expect, printed, expected):
    assert get_verdict([f"{{expect: {{{expect}}}}}"], f"print({printed!r})") == expected


def test_printing_every_cases_lines_passes_nothing(get_verdict):
    cases = ["{input: 1, expect: {lines: [north]}}", "{input: 2, expect: {lines: [south pole]}}"]
    assert get_verdict(cases, "print(['north', 'south pole'][int(input()) - 1])") == "pass"
    assert get_verdict(cases, "input(); print('north'); print('south pole')") == "fail"


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("print('Cold. Wait until it is warm.' if t < 9 else 'It is warm.')", "pass"),
        ("print('Cold. It is warm.' if t < 9 else 'It is warm.')", "fail"),
        ("print('Cold. Wait until it is warm.' if t < 20 else 'It is warm.')", "fail"),
    ],
)
def test_says_ignores_an_incidental_mention(get_verdict, rest, expected):
    cases = [f"{{input: {t}, expect: {{says: {feel}}}}}" for t, feel in ((3, "cold"), (15, "warm"), (40, "hot"))]
    source = f"t = int(input())\nif t > 30: print('Hot')\nelse: {rest}"
    assert get_verdict(cases, source, "words: {cold: [chilly], warm: [mild], hot: [boiling]}") == expected


@pytest.mark.parametrize(("terms", "expected"), [("n", "pass"), ("max(n, 2)", "fail"), ("n * (n > 1)", "fail")])
def test_a_heading_is_not_taken_for_a_short_sequence(get_verdict, terms, expected):
    cases = ["{input: 1, expect: {sequence: [1]}}", "{input: 3, expect: {sequence: [1, 50, 2500]}}"]
    source = f"n = int(input())\nprint('The first', n)\nfor k in range({terms}): print(f'{{50 ** k:,}}')"
    assert get_verdict(cases, source) == expected


def test_result_at_the_end_of_a_very_long_line(get_verdict):
    cases = [f"{{input: {last}, expect: {{numbers: {{last: {last - 1}}}}}}}" for last in (9000, 9500)]
    assert get_verdict(cases, "print(*range(int(input())))") == "pass"
