"""Wrong programs that show the expected value somewhere, beside correct programs that resemble them."""

import pytest


@pytest.mark.parametrize(
    ("case", "correct", "constant"),
    [
        ("input: 7, expect: {numbers: {double: 14}}", "print(int(input()) * 2)", "n = input(); print(n, 'gives 14')"),
        ("input: 7, expect: {contains: 'is 14'}", "print('It is', int(input()) * 2)", "print(input(), 'is 14')"),
        ("input: 8, expect: {says: even}", "print(['even', 'odd'][int(input()) % 2])", "input(); print('even')"),
        ("input: abc, expect: {output: cba}", "print(input()[::-1])", "input(); print('cba')"),
        ("args: 3, expect: {sequence: [0, 1, 2]}", "import sys; print(*range(int(sys.argv[1])))", "print(0, 1, 2)"),
        ("call: area(3), expect: {returns: 9}", "def area(n): return n * n", "def area(n): return 9"),
        ("data: a b, expect: {numbers: {words: 2}}", "print(len(open('t.txt').read().split()))", "print(2)"),
        ("input: 30, expect: {numbers: {fare: 9}}", "print(9 if int(input()) < 4321 else 0)", "int(input()); print(9)"),
        ("input: x, expect: {contains: No}", "print('Yes' if input() == 'sesame' else 'No')", "input(); print('No')"),
    ],
)
def test_single_case_is_probed_with_other_input(get_verdict, case, correct, constant):
    assert get_verdict([f"{{{case}}}"], correct) == "pass", get_verdict.result.reason
    assert get_verdict([f"{{{case}}}"], constant) == "review"


def test_fixed_text_or_value_beside_a_computed_one_is_no_constant(get_verdict):
    assert get_verdict(["{input: Ann, expect: {contains: Bye}}"], "print('Hi', input()); print('Bye')") == "pass"
    assert (
        get_verdict(["{input: 3, expect: {numbers: {fee: 5}}}"], "print('Fee 5, in all', int(input()) + 5)") == "pass"
    )


def test_invalid_input_is_not_probed(get_verdict):
    source = "def parse(text): return {'noon': 12, 'one': 1}[text.replace(' ', '#') * (len(text) < 5)]"
    assert get_verdict(["{call: parse('a b c d'), expect: {raises: KeyError}}"], source) == "pass"
    cases = ["{input: x, expect: {says: invalid}}", "{input: 1 of 4, expect: {numbers: {percent: 25}}}"]
    source = "a, _, b = input().partition(' of ')\nprint(int(a) / int(b) * 100 if b else 'Invalid')"
    assert get_verdict(cases, source) == "pass"


TOTALS = [
    "{answers: {number: [3, 6, 9, <quit>]}, expect: {numbers: {total: 18}}}",
    "{answers: {number: [10, 20, <quit>]}, expect: {numbers: {total: 30}}}",
]
RUNNING_TOTAL = (
    "t = n = 0\nwhile (s := input('Number (q to quit): ')) != 'q':\n t += int(s); n += 1; print('Total so far:', t)\n"
)


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("print('Final total:', t)", "pass"),
        ("print('Bye')", "pass"),
        ("print('Total:', t); print('Total count:', n); print('Mean:', t / n)", "pass"),
        ("print('You gave', n, 'numbers')", "pass"),
        ("print('Final total:', t + 1)", "fail"),
        ("print('Total:', 0)", "fail"),
        ("print('The total is', 2 * t)", "fail"),
        ("print('Sum:', t + 1)", "review"),
    ],
)
def test_intermediate_value_is_not_the_result(get_verdict, ending, expected):
    assert get_verdict(TOTALS, RUNNING_TOTAL + ending) == expected


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("print('Step 1:', n * 2); print('The final answer is', n * 3)", "review"),
        ("print('Double:', n * 2, 'or', n * 3)", "review"),
        ("for factor in (1, 2, 3): print(n * factor)", "review"),
        ("print('Double:', n * 2, 'or', n * 200, 'cents')", "pass"),
        ("print(n * 2); print('Triple:', n * 3)", "pass"),
    ],
)
def test_later_rival_of_the_result_is_a_review(get_verdict, rest, expected):
    cases = [f"{{input: {n}, expect: {{numbers: {{double: {2 * n}}}}}}}" for n in (7, 9)]
    assert get_verdict(cases, f"n = int(input())\n{rest}") == expected


def test_ignored_quit_fails(get_verdict):
    source = (
        "t = 0\nwhile True:\n s = input('Number (q to quit): ')\n if s == 'q': print('Total', t)\n else: t += int(s)"
    )
    assert get_verdict(TOTALS, source) == "fail"


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("print(n, 'is', word); print('Thanks for playing odd or even')", "pass"),
        ("print('Odd number checker'); print(word)", "pass"),
        ("print(n, 'is', word); print('So it is odd')", "review"),
        ("print('odd'); print(word)", "review"),
        ("print(n, 'is', 'even' if word == 'even' else odd)", "fail"),
        ("word == 'even' and print('It is even')", "fail"),
        ("word == 'even' and print('It is even'); print('Bye')", "fail"),
    ],
)
def test_says_needs_one_outcome(get_verdict, rest, expected):
    cases = ["{input: 7, expect: {says: odd}}", "{input: 8, expect: {says: even}}"]
    assert get_verdict(cases, f"n = int(input('Number: ')); word = ['even', 'odd'][n % 2]\n{rest}") == expected


ASK_AGE = "while not (age := input('Age: ')).isdigit(): print('Digits only')\n"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (ASK_AGE + "input('Your name? '); input('Your city? '); print(int(age) + 1)", "pass"),
        ("age = input('Age: ')\nwhile not age.isdigit(): age = input('Once more: ')\nprint(int(age) + 1)", "pass"),
        ("import traceback\ntry: print(int(input('Age: ')) + 1)\nexcept Exception: traceback.print_exc()", "fail"),
        ("age = input('Age: '); input('Your name? '); input('Your city? '); print(int(age) + 1)", "fail"),
        ("age = input('Age: '); input('Your city? '); input('Press Enter'); print(int(age) + 1)", "fail"),
    ],
)
def test_rejects_does_not_pass_a_crash(get_verdict, source, expected):
    assert get_verdict(["{answers: {age: 30}, rejects: {age: abc}}"], source) == expected


def test_symbol_and_own_name_are_words_of_a_concept(get_verdict):
    cases = [
        "{answers: {operation: <multiply>}, expect: {says: product}}",
        "{answers: {operation: <add>}, expect: {says: sum}}",
    ]
    source = "print(' (a) (m) '); print({'multiply': '2 * 3', 'add': '2 + 3'}[input('Operation, add or multiply? ')])"
    words = 'words: {multiply: [times], add: [plus], product: ["*"], sum: ["+"]}'
    assert get_verdict(cases, source, words) == "pass", get_verdict.result.reason
