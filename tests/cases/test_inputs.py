"""The kinds of input: `answers`, `rejects`, files and calls."""

import pytest

SPEED = [
    "{answers: {distance: 100, time: 8}, expect: {numbers: {speed: 12.5}}}",
    "{answers: {distance: 30, time: 2}, expect: {numbers: {speed: 15}}}",
]
WORDS = "words: {distance: [far, km], time: [long, hours]}"


@pytest.mark.parametrize(
    "input_code",
    [
        "t = input('How long did it take? '); d = input('How far? ')",
        "t = input('To cover the distance, what time? '); d = input('Distance? ')",
        "t, d = input('Give the time and the distance: ').split()",
        "d, t = input('km,hours: ').split(',')",
        "d = input(); t = input()",
        "d = float(input('How far do you go? ')); t = float(input('How long do you take? ')); input('Again? (y/n)')",
        "assert input('PIN: ') == '4711'; t = input('Time: '); d = input('Distance: ')",
        "ask = lambda q: input(q + ': '); t = ask('Hours'); d = ask('Journey')",
        "input('Who is driving? '); t = input('Time: '); d = input('Distance: ')",
        "assert input('Shall I turn distance into speed? (y/n) ') == 'y'; t = input('Time: '); d = input('km: ')",
        "print('Time please'); t = input(); print('Distance please'); d = input(); input('Press Enter')",
    ],
)
def test_answers_are_matched_to_prompts(get_verdict, input_code):
    assert get_verdict(SPEED, f"{input_code}\nprint('Speed', float(d) / float(t))", WORDS) == "pass", (
        get_verdict.result.reason
    )
    assert get_verdict(SPEED, f"{input_code}\nprint('Speed', float(d) * float(t))", WORDS) == "fail"


def test_roles_are_not_chosen_by_the_result(get_verdict):
    assert (
        get_verdict(SPEED, "d = input('Time: '); t = input('Distance: '); print(float(d) / float(t))", WORDS) == "fail"
    )


@pytest.mark.parametrize("first", ["A", "Minutes spent on that distance"])
def test_ambiguous_prompts_are_a_review(get_verdict, first):
    assert (
        get_verdict(SPEED, f"t = input('{first}: '); d = input('B: '); print(float(d) / float(t))", WORDS) == "review"
    )


def test_unanswerable_prompt_is_a_review(get_verdict):
    source = "d = input('km: '); t = input('hours: '); p = int(input('Passengers: ')); print(float(d) / float(t))"
    assert get_verdict(SPEED, source, WORDS) == "review"


def test_a_question_never_asked_fails(get_verdict):
    assert get_verdict(SPEED, "print(float(input('Distance: ')) / 8)", WORDS) == "fail"
    assert "without asking for the time" in get_verdict.result.reason


@pytest.mark.parametrize(
    "loop",
    [
        "while (s := input('Number (x to stop): ')) != 'x': total += int(s)",
        "while s := input('Number, or blank to finish: '): total += int(s)",
        "while True:\n total += int(input('Number: '))\n if input('Another? (y/n) ') == 'n': break",
    ],
)
def test_quit_is_typed_as_offered(get_verdict, loop):
    cases = ["{answers: {number: [3, 4, <quit>]}, expect: {numbers: {sum: 7}}}"]
    assert get_verdict(cases, f"total = 0\n{loop}\nprint(total)") == "pass", get_verdict.result.reason


def test_a_concept_picks_from_a_menu(get_verdict):
    cases = ["{answers: {operation: <multiply>, number: [3, 4]}, expect: {numbers: {result: 12}}}"]
    source = """
        print('1) Add\\n2) Multiply')
        choice = input('Operation: ')
        a, b = int(input('First number: ')), int(input('Second number: '))
        print({'1': a + b, '2': a * b}[choice])
    """
    assert get_verdict(cases, source, "words: {multiply: [multiply, times]}") == "pass", get_verdict.result.reason


ASK = "t = float(input('Time: ')); d = float(input('Distance: '))"


@pytest.mark.parametrize(
    ("source", "refuses", "asks_again"),
    [
        ("while (t := float(input('Time: '))) <= 0: pass\nd = float(input('Distance: '))", "pass", "pass"),
        (f"{ASK}\nwhile t <= 0: print('No good'); {ASK}", "pass", "pass"),
        (f"{ASK}\nif t <= 0: print('Time must be positive'); exit()", "pass", "fail"),
        (ASK, "fail", "fail"),
        (f"{ASK}\nassert t > 0", "fail", "fail"),
        (f"{ASK}\nif t <= 0: print('Time must be positive')", "fail", "fail"),  # and goes on all the same
    ],
)
def test_rejects(get_verdict, source, refuses, asks_again):
    case = "{answers: {distance: 30, time: 2}, rejects: {time: [-4, -5]}"
    source += "\nprint('Speed', d / t)"
    assert get_verdict([case + "}"], source) == refuses
    assert get_verdict([case + ", expect: {numbers: {speed: 15}}}"], source) == asks_again


@pytest.mark.parametrize(
    ("check", "expected"),
    [("", "fail"), ("if t <= 0: continue", "pass"), ("if t <= 0: print('Speed needs over 0'); continue", "pass")],
)
def test_a_program_that_loops_has_not_refused_by_asking_again(get_verdict, check, expected):
    case = "{answers: {distance: 30, time: 2}, rejects: {time: -4}"
    source = f"while True:\n    print('Trip')\n    {ASK}\n    {check}\n    print('Speed', d / t)"
    assert get_verdict([case + "}"], source) == expected
    assert get_verdict([case + ", expect: {numbers: {speed: 15}}}"], source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("open('out.txt', 'w').write(open('in.txt').read().upper())", "pass"),
        ("open('out.txt', 'w').write(open('in.txt').read())", "fail"),
        ("print(open('in.txt').read().upper())", "fail"),
    ],
)
def test_files_in_and_out(get_verdict, source, expected):
    assert get_verdict(["{files: {in.txt: abc}, expect: {files: {out.txt: ABC}, exact: true}}"], source) == expected
    assert get_verdict(["{files: {in.txt: abc}, expect: {files: {out.txt: {contains: ABC}}}}"], source) == expected


def test_arguments(get_verdict):
    assert (
        get_verdict(["{args: [a b, c], expect: {contains: c-a b}}"], "import sys; print('-'.join(sys.argv[:0:-1]))")
        == "pass"
    )


@pytest.mark.parametrize(
    ("expected_value", "returned", "expected"),
    [
        ("12", "12.0", "pass"),
        ("12", "'12'", "fail"),
        ('"12"', "'12'", "pass"),
        ("no", "'no'", "pass"),
        ("007", "'007'", "pass"),
        ("True", "1", "fail"),
        ("0.3", "0.1 + 0.2", "pass"),
        ("[1, [a, None]]", "(1, ['a', None])", "pass"),
        ("{1: a}", "{1: 'a'}", "pass"),
        ("[1, 2]", "[2, 1]", "fail"),
        ("[1, 10, 2], any_order: true", "{10, 2, 1}", "pass"),
        ("12", "print(12)", "fail"),
        ("12", "1 / 0", "fail"),
    ],
)
def test_returns(get_verdict, expected_value, returned, expected):
    assert (
        get_verdict([f"{{call: f(), expect: {{returns: {expected_value}}}}}"], f"def f(): return {returned}")
        == expected
    )


@pytest.mark.parametrize(
    ("source", "named", "free"),
    [
        ("def netPrice(price, off): return price - off\nprint(netPrice(int(input('Price? ')), 1))", "pass", "pass"),
        ("def net_price(off, price): return price - off", "pass", "pass"),
        ("def net_price(off, price): return off - price", "fail", "fail"),
        ("def add(a, b): return a + b\ndef sale(a, b): return b - a", "fail", "pass"),
        ("print(7, 15)", "fail", "fail"),
    ],
)
def test_a_function_is_found_by_name_or_by_what_it_does(get_verdict, source, named, free):
    cases = [f"{{call: 'net_price(price={a}, off={b})', expect: {{returns: {a - b}}}}}" for a, b in ((9, 2), (20, 5))]
    assert get_verdict(cases, source) == named
    assert get_verdict(cases, source, "words: {net_price: [discount]}") == free


def test_a_function_that_prints_is_read_apart_from_the_top_level(get_verdict):
    cases = ["{call: double(4), expect: {numbers: {double: 8}}}"]
    assert get_verdict(cases, "def double(n): print('Twice:', 2 * n)") == "pass"
    assert get_verdict(cases, "def double(n): print(n)\nprint(8)") == "fail"


EACH = "xs = [int(input('Mark: ')) for _ in range(int(input('How many? ')))]"
ENDS = "print('Least:', min(xs)); print('Most:', max(xs))"


@pytest.mark.parametrize(
    ("input_code", "output_code", "expected"),
    [
        (EACH.replace("How many?", "Number of marks:"), ENDS, "pass"),
        ("input('How many? '); xs = [int(x) for x in input('Marks: ').split()]", ENDS, "pass"),
        ("input('How many? '); xs = [int(x) for x in input('Marks: ').split(',')]", ENDS, "pass"),
        (EACH, "print('Got', xs); print('Least:', min(xs), 'Most:', max(xs), sep='\\n')", "pass"),
        (EACH, "print('Least:', max(xs)); print('Most:', min(xs))", "fail"),
        (EACH, "print('Least:', max(xs), 'Most:', min(xs), sep='\\n')", "fail"),
        (EACH, "print('Got', xs); print('Least:', min(xs)); print('Most:', xs[-1])", "fail"),
    ],
)
def test_a_list_of_answers_with_results_that_are_among_them(get_verdict, input_code, output_code, expected):
    cases = [
        "{answers: {count: 3, mark: [4, 9, 2]}, expect: {numbers: {least: 2, most: 9}}}",
        "{answers: {count: 4, mark: [8, 1, 3, 2]}, expect: {numbers: {least: 1, most: 8}}}",
    ]
    assert get_verdict(cases, f"{input_code}\n{output_code}", "words: {count: [how many]}") == expected, (
        get_verdict.result.reason
    )


def test_a_bad_answer_that_gets_another_outcome_was_not_refused(get_verdict):
    cases = [f"{{answers: {{age: {age}}}, expect: {{numbers: {{fare: {age * 2}}}}}}}" for age in (40, 5)]
    source = "age = int(input('Age: '))\nprint('Adult' if age > 17 else 'Child', 'fare', age * 2)"
    assert get_verdict([*cases, "{answers: {age: 40}, rejects: {age: -3}}"], source) == "fail"


@pytest.mark.parametrize(("label", "expected"), [("Twofold", "review"), ("Double", "fail")])
def test_a_refused_option_fails_only_if_the_program_offers_it(get_verdict, label, expected):
    cases = [f"{{answers: {{mode: <double>, size: {n}}}, expect: {{numbers: {{result: {2 * n}}}}}}}" for n in (4, 7)]
    source = f"print('1. Halve\\n2. {label}')\nwhile True: input('Mode: '); print('Invalid.')"
    assert get_verdict(cases, source, "words: {double: [twice]}") == expected, get_verdict.result.reason


@pytest.mark.parametrize(
    "prompt", ["Please enter 'encode', if you want to encode, or else enter 'decode':", "Type 'encode to Encrypt:"]
)
def test_quoted_option_and_a_prompt_that_resembles_a_pause(get_verdict, prompt):
    cases = [f"{{answers: {{mode: <encode>, key: {key}}}, expect: {{numbers: {{code: {9 + key}}}}}}}" for key in (2, 5)]
    source = f"mode = input({prompt!r})\nkey = int(input('Enter Key :') or 0)\nprint(9 + key * (mode == 'encode'))"
    assert get_verdict(cases, source, "words: {encode: [encrypt]}") == "pass", get_verdict.result.reason
