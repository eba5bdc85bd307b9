import random

import pytest

from grader.runner.inside.randomness import MAX_DRAW_COUNT
from grader.transcript import Launch, Steer

EVERY_DRAW = """[random.randint(1, 9), random.randrange(0, 99, 3), random.random(), random.uniform(2, 5),
    random.choice("abc"), random.choices("abc", [1, 2, 3], k=4), random.sample(range(50), 3), random.getrandbits(70),
    random.sample("ab", 3, counts=[2, 3]), random.shuffle(deck := list(range(9))), deck, random.gauss(0, 1)]"""


def test_a_constant_seed_gives_what_python_gives(run_program):
    run = run_program(f"import random, time\ntime.time()\nrandom.seed(42)\nprint({EVERY_DRAW})", seed=7)
    assert run.text == f"{eval(EVERY_DRAW, {'random': random.Random(42)})}\n"
    assert all(draw.own_seed for draw in run.draws)


@pytest.mark.parametrize(
    "value",
    [
        "random.random()",
        "random.seed() or random.random()",
        "random.seed(time.time()) or random.random()",
        "random.seed(int(time.time())) or random.random()",
        "random.seed(datetime.datetime.now().microsecond) or random.random()",
        "random.Random().random()",
        "random.SystemRandom().randint(1, 10**9)",
        "secrets.randbelow(10**9)",
        "secrets.token_hex(), os.urandom(4)",
        "secrets.token_hex(0), getattr(os, 'getrandom', os.urandom)(4)",
    ],
)
def test_draws_follow_the_launch_seed(make_host, value):
    host = make_host(f"import datetime, os, random, secrets, time\nprint({value})")
    first, again, other = (host.start(Launch("main.py", seed=seed)) for seed in (1, 1, -1))
    assert first.ending.kind == "exited"
    assert first.text == again.text != other.text
    assert len(first.draws) == ("token" not in value)
    assert not any(draw.own_seed for draw in first.draws)


@pytest.mark.parametrize(
    ("call", "pick", "printed"),
    [
        ("randint(1, 100)", 40, "41"),
        ("randint(1, 100)", 0.999, "100"),
        ("randrange(10, 0, -2)", 4, "2"),
        ("random()", 0.25, "0.25"),
        ("uniform(10, 20)", 0.5, "15.0"),
        ("choice('abcdefgh')", 7, "h"),
        ("choices('abcdefgh')", 7, "['h']"),
        ("sample('abcdefgh', 2)", (7, 0), "['h', 'a']"),
        ("shuffle(deck) or deck[0] + deck[3]", (2, None, None, 0), "ca"),
        ("SystemRandom().choice('abcdefgh')", 7, "h"),
    ],
)
def test_steering(run_program, call, pick, printed):
    run = run_program(f"from random import *\ndeck = list('abcd')\nprint({call})", steering=(Steer((pick,)),))
    assert run.text == printed + "\n"


@pytest.mark.parametrize(
    ("call", "pick"),
    [
        ("randint(1, 6)", 6),
        ("randint(1, 6)", -1),
        ("randint(1, 6)", (1,)),
        ("random()", 1.0),
        ("choices('abc', [1, 0, 1])", 1),
        ("sample('abc', 2)", (1, 1)),
        ("sample('abc', 2)", (0, 1, 2)),
        ("sample('abc', 2)", (3,)),
    ],
)
def test_an_impossible_pick_is_ignored(run_program, call, pick):
    source = f"from random import *\nprint({call})"
    assert run_program(source, steering=(Steer((pick,)),)).text == run_program(source).text


def test_steering_one_site_shifts_no_other_draw(make_host):
    host = make_host("from random import randint\nfor _ in range(50): print(randint(1, 1000), randint(1, 1000))")
    free = host.start(Launch("main.py"))
    left, right = dict.fromkeys(draw.site for draw in free.draws)
    assert left.startswith("main.py:2:") and right.startswith("main.py:2:")
    steered = host.start(Launch("main.py", steering=(Steer((9,), size=6), Steer((0, 1), site=left, repeat=True))))
    assert steered.text.split()[::2] == ["1", "2"] * 25
    assert steered.text.split()[1::2] == free.text.split()[1::2]


def test_options_are_described_without_running_the_students_code(run_program):
    source = """
        import collections, enum, random
        class Card:
            def __init__(self, rank): self.rank = rank
            def __repr__(self): return print("side effect")
        class Slim:
            __slots__ = ("n",)
        slim = Slim(); slim.n = 1
        Suit, Pair = enum.Enum("Suit", "CLUBS"), collections.namedtuple("Pair", "a b")
        random.choice([Card("A"), slim, Suit.CLUBS, Pair("K", 10), {"rank": 2}, "Q♠"])
    """
    run = run_program(source, describe_draws=True)
    assert run.text == ""
    assert run.draws[0].options == (
        "Card(rank=A)",
        "Slim(n=1)",
        "Suit(name=CLUBS, value=1)",
        "(K, 10)",
        "{rank: 2}",
        "Q♠",
    )


def test_the_log_is_bounded(run_program):
    run = run_program("import random\nprint(sum(random.randint(1, 1) for _ in range(20000)))")
    assert run.text == "20000\n"
    assert [draw.index for draw in run.draws] == list(range(MAX_DRAW_COUNT))


@pytest.mark.parametrize(
    ("call", "cause"), [("randint(1)", "TypeError"), ("randint(5, 1)", "ValueError"), ("choice([])", "IndexError")]
)
def test_invalid_arguments_raise_the_usual_errors(run_program, call, cause):
    ending = run_program(f"import random\nrandom.{call}").ending
    assert (ending.cause, ending.line) == (cause, 2)


def test_a_choice_logs_its_value_from_a_pool_of_any_size(run_program):
    run = run_program("import random\nprint(random.choice([f'word{index}' for index in range(5000)]))")
    assert run.text == run.draws[0].value + "\n"
