"""`steps`, `exit_code`, `output`, `matches`, statements, `raises`, `now` and `random`."""

import shutil

import pytest

from grader.cases import texts

TANK = """
level = 60
while level > 0:
    print("Left:", level)
    level -= int(input("Litres (10, 20, 40): "))
print("Empty")
"""
TANK_STEPS = """{steps: [
    {expect: {numbers: {left: 60}}},
    {answers: {litres: 20}, expect: {numbers: {left: 40}}},
    {answers: {litres: 0}, expect: {numbers: {left: 40}}},
    {answers: {litres: 40}, expect: {contains: empty}}], expect: {exit_code: 0}}"""


@pytest.mark.parametrize("key", ["answers", "input"])
@pytest.mark.parametrize(
    ("source", "expected", "reason"),
    [
        (TANK, "pass", ""),
        (TANK + "input('Press Enter to close')", "pass", ""),
        ("level = 60\nwhile level: level -= int(input(f'{level} left. Litres: '))\nprint('EMPTY')", "pass", ""),
        (TANK.replace("level = 60", "level = 50"), "fail", "At step 1: The left should be 60, but it gives 50."),
        (TANK.replace("level -= ", "level -= 1 + "), "fail", "At step 2"),  # the prompt's 40 is no result
        (TANK.replace("level > 0", "level >= 0"), "fail", "At step 4: It never prints `empty`."),
        (TANK.replace('print("Empty")', "print('Empty'); 1 / 0"), "fail", "ZeroDivisionError"),
        (TANK + "while True:\n try: input('Litres: ')\n except EOFError: break", None, "asks"),
        ("print('Left: 60'); input('Litres: '); print('Left: 40')", "fail", "At step 3: It ends without asking"),
    ],
)
def test_steps(get_verdict, key, source, expected, reason):
    case = (
        TANK_STEPS
        if key == "answers"
        else TANK_STEPS.replace("answers: {litres: ", "input: [").replace("0}, e", "0], e")
    )
    assert get_verdict([case], source) in ([expected] if expected else ["fail", "review"])
    assert reason in get_verdict.result.reason


def test_steps_detect_a_prompt_that_repeats_or_comes_early(get_verdict):
    case = "{steps: [{answers: {size: 0}}, {answers: {size: 5}}, {answers: {colour: red}, expect: {contains: 5 red}}]}"
    source = "while CHECK: pass\nprint(size, input('Colour: '))"
    assert get_verdict([case], source.replace("CHECK", "(size := input('Size: ')) == '0'")) == "pass"
    assert get_verdict([case], source.replace("CHECK", "(size := input('Size: ')) == ''")) == "fail"
    assert get_verdict([case], source.replace("CHECK", "(size := input('Size: '))")) == "fail"


def test_end_of_input_can_be_a_step(get_verdict):
    case = (
        "{steps: [{answers: {item: tea}}, {answers: {item: <eof>}, expect: {contains: tea}}], expect: {exit_code: 0}}"
    )
    source = "items = []\ntry:\n while True: items.append(input('Item: '))\nexcept EOFError: print(*items)"
    assert get_verdict([case], source) == "pass"
    assert get_verdict([case], source.replace("EOFError", "KeyError")) == "fail"


@pytest.mark.parametrize(
    ("exit_code", "source", "expected"),
    [
        ("0", "pass", "pass"),
        ("0", "exit(1)", "fail"),
        ("2", "exit(2)", "pass"),
        ("2", "exit('Usage')", "fail"),
        ("nonzero", "exit('Usage')", "pass"),
        ("nonzero", "print('Usage')", "fail"),
        ("nonzero", "1 / 0", "fail"),
        ("1", "raise ValueError", "fail"),
        ("nonzero", "import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc(); exit(1)", "fail"),
    ],
)
def test_exit_code(get_verdict, exit_code, source, expected):
    assert get_verdict([f"{{expect: {{exit_code: {exit_code}}}}}"], source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("print(input('Word: ')[::-1])", "pass"),
        ("print('Which word?'); print(input()[::-1], end='')", "pass"),
        ("print(); print(' ', input()[::-1], '\\n')", "pass"),
        ("print('Reversed:', input()[::-1])", "fail"),
        ("word = input(); print(word[::-1]); print(word)", "fail"),
        ("print('debug'); print(input('Word: ')[::-1])", "fail"),
        ("print(input()[::-1]); 1 / 0", "fail"),
    ],
)
def test_output_is_everything_but_the_prompts(get_verdict, source, expected):
    assert get_verdict(["{input: abc, expect: {output: cba}}", "{input: xy, expect: {output: yx}}"], source) == expected


@pytest.mark.parametrize(("rest", "expected"), [("pass", "pass"), ("print(None)", "fail"), ("1 / 0", "fail")])
def test_empty_output(get_verdict, rest, expected):
    cases = ['{input: 1, expect: {output: ""}}', "{input: 2, expect: {output: even}}"]
    assert get_verdict(cases, f"if input('Number: ') == '2': print('even')\nelse: {rest}") == expected


@pytest.mark.parametrize(
    ("key", "modifier", "printed", "expected"),
    [
        *((key, "", "TWO  words", "pass") for key in ("contains", "output", "lines")),
        *((key, ", exact: true", "TWO words", "fail") for key in ("contains", "output", "lines")),
        *((key, ", exact: true", "two  words", "fail") for key in ("contains", "output", "lines")),
        ("lacks", "", "TWO  words", "fail"),
        ("lacks", ", exact: true", "TWO words", "pass"),
    ],
)
def test_case_and_spacing_matter_only_with_exact(get_verdict, key, modifier, printed, expected):
    assert get_verdict([f"{{expect: {{{key}: two words{modifier}}}}}"], f"print({printed!r})") == expected


@pytest.mark.parametrize("key", ["contains", "output", "lines"])
def test_case_matters_if_the_result_is_the_input_in_another_case(get_verdict, key):
    case = [f"{{input: HELLO, expect: {{{key}: hello}}}}"]
    assert [get_verdict(case, f"print(input(){method})") for method in (".lower()", "")] == ["pass", "fail"]


def test_contains_in_another_case_is_not_found_in_a_prompt_or_a_longer_word(get_verdict):
    cases = ["{input: 1, expect: {contains: Valid}}", "{input: 2, expect: {contains: Bad}}"]
    assert get_verdict(cases, "input('Enter a valid code: '); print('validating... Bad')") == "fail"


def test_matches_applies_to_each_line(get_verdict):
    cases = [r"{input: 5, expect: {matches: '^0?5:00$'}}", r"{input: 11, expect: {matches: '^11:00$'}}"]
    assert get_verdict(cases, "print(input('Hour: ') + ':00'); print('Bye')") == "pass"
    assert get_verdict(cases, "print(input('Hour: ') + ':000')") == "fail"
    assert get_verdict(cases, "input(); print('5:00'); print('11:00')") == "fail"


def test_exponential_pattern_times_out_as_a_review(get_verdict, monkeypatch):
    monkeypatch.setattr(texts, "PATTERN_TIMEOUT_SECONDS", 0.05)
    assert get_verdict(["{expect: {matches: '^(a|aa)+$'}}"], "print('a' * 200 + '!')") == "review"
    assert "took too long" in get_verdict.result.reason


ACCOUNT = """
class Overdrawn(ValueError): pass
class BankAccount:
    def __init__(self, balance):
        if balance < 0: raise ValueError('negative balance')
        self.balance = balance
    def withdraw(self, amount):
        if amount > self.balance: raise Overdrawn
        self.balance -= amount
def ask_amount():
    while not (text := input('Amount: ')).isdigit(): pass
    return int(text)
def evens(count): return list(range(0, 2 * count, 2))
"""


@pytest.mark.parametrize(
    ("case", "expected", "reason"),
    [
        ("call: ['a = BankAccount(9)', 'a.withdraw(2)', a.balance], expect: {returns: 7}", "pass", ""),
        ("call: ['a = bank_account(9)', a.balance], expect: {returns: 9}", "pass", ""),
        ("call: BankAccount(9).withdraw(10), expect: {raises: ValueError}", "pass", ""),
        ("call: BankAccount(-1), expect: {raises: ValueError, contains: negative}", "pass", ""),
        ("call: evens(None), expect: {raises: TypeError}", "pass", ""),
        ("call: len(evens(3)), expect: {returns: 3}", "pass", ""),
        ("call: ask_amount(), input: [x, 4], expect: {returns: 4}", "pass", ""),
        ("call: ask_amount(), input: [x], expect: {returns: 4}", "fail", "EOFError"),
        ("call: 'max(3, 4)', expect: {returns: 4}", "fail", "no function"),
        ("call: BankAccount(1), expect: {raises: ValueError}", "fail", "raises nothing"),
        ("call: BankAccount(-1), expect: {raises: KeyError}", "fail", "another error: ValueError"),
        (
            "call: ['a = BankAccount(-1)', 'a.withdraw(5)'], expect: {raises: ValueError}",
            "fail",
            "`a = BankAccount(-1)`",
        ),
        ("call: ['a = Wallet()', a.balance], expect: {returns: 0}", "fail", "NameError"),
        (
            "steps: [{call: 'a = BankAccount(5)'}, {call: a.withdraw(6), expect: {raises: Overdrawn}},"
            " {call: a.balance, expect: {returns: 5}}]",
            "pass",
            "",
        ),
    ],
)
def test_statements_and_exceptions(get_verdict, case, expected, reason):
    assert get_verdict([f"{{{case}}}"], ACCOUNT) == expected, get_verdict.result.reason
    assert reason in get_verdict.result.reason


@pytest.mark.parametrize(
    "source",
    [
        "import time; print(time.strftime('%Y %H'))",
        "from datetime import datetime; print(f'{datetime.now():%Y %H}')",
    ],
)
def test_now(get_verdict, source):
    cases = ["{now: 1999-12-31 23:30, expect: {output: 1999 23}}", "{now: 2040-02-29, expect: {output: 2040 00}}"]
    assert get_verdict(cases, source) == "pass"
    assert get_verdict(cases, "print(1999, 23)") == "fail"


def test_now_and_random_apply_to_calls(get_verdict):
    case = "{now: 2011-01-01, random: {from: 1..9, draws: 4}, call: get_code(), expect: {returns: 2015}}"
    source = "import datetime, random\ndef get_code(): return datetime.date.today().year + random.randint(1, 9)"
    assert get_verdict([case], source) == "pass"


@pytest.mark.parametrize(
    ("roll", "expected"),
    [
        ("randint(1, 6)", "pass"),
        ("randrange(6) + 1", "pass"),
        ("choice([1, 2, 3, 4, 5, 6])", "pass"),
        ("choice([6, 5, 4, 3, 2, 1])", "pass"),
        ("int(random() * 6) + 1", "pass"),
        ("choice(['Good luck', 'Here goes']) and randint(1, 6)", "pass"),
        ("randrange(1, 6)", "fail"),
        ("randrange(6)", "fail"),
        ("4", "fail"),
        ("sample(range(1, 7), 1)[0]", "review"),
    ],
)
def test_random_numbers(get_verdict, roll, expected):
    cases = [
        f"{{random: {{from: 1..6, draws: [{a}, {b}]}}, expect: {{numbers: {{sum: {a + b}}}}}}}"
        for a, b in ((6, 2), (1, 2))
    ]
    assert get_verdict(cases, f"from random import *\nprint('Sum', ({roll}) + ({roll}))") == expected


@pytest.mark.parametrize(
    ("toss", "expected"),
    [
        ("choice(['Tails', 'Heads'])", "pass"),
        ("{'h': 'heads', 't': 'tails'}[choice('ht')]", "pass"),
        ("['tails', 'heads'][randint(0, 1)]", "review"),
    ],
)
def test_random_words(get_verdict, toss, expected):
    cases = [
        f"{{random: {{from: [heads, tails], draws: {side}}}, expect: {{says: {side}}}}}" for side in ("heads", "tails")
    ]
    assert get_verdict(cases, f"from random import *\nprint({toss})") == expected


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="requires Node.js")
@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("process.exit(2)", "pass"),
        ("", "fail"),
        ("try { null.x } catch (e) { console.error(e); process.exit(2) }", "fail"),
    ],
)
def test_clock_draws_and_exit_code_in_javascript(grade_criterion, ending, expected):
    case = "{now: 2011-05-05, random: {from: 1..6, draws: 4}, expect: {contains: 2011 4, exit_code: 2}}"
    source = f"console.log(`${{new Date().getFullYear()}} ${{Math.floor(Math.random() * 6) + 1}}`); {ending}"
    assert grade_criterion(f"cases: {case}", source, entry="task.js").verdict == expected
