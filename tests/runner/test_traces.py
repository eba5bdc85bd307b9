"""Write sites, input sites, draw stacks, and what probe runs log about input."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.runner import InputUse, Write
from grader.runner.traces import align_writes
from grader.transcript import Launch


def get_line_numbers(site):
    return [int(frame.split(":")[1]) for frame in site.split(" < ")]


def get_writes(turn):
    assert "".join(write.text for write in turn.writes) == turn.text
    return [
        (write.site if "template" in write.site else get_line_numbers(write.site), write.text) for write in turn.writes
    ]


def test_each_print_is_one_write_with_its_call_chain(run_program):
    source = r"""
        import sys
        def type_slowly(text):
            for letter in text: print(letter, end="", flush=True)
        for number in range(2): print("a\n", number)
        type_slowly("one\ntwo\n")
        print("\033[31mred\033[0m", end=" ")
        sys.stdout.write("raw\n")
        input("Name? ")
    """
    run = run_program(source, trace=True)
    assert get_writes(run.last) == [
        ([4], "a\n 0\n"),
        ([4], "a\n 1\n"),
        ([3, 5], "one\n"),
        ([3, 5], "two\n"),
        ([6], "red "),
        ([7], "raw\n"),
        ([8], "Name? "),
    ]
    assert run.last.input_site == run.last.writes[-1].site
    assert [line for _, line in run.transcript().steps[0].source_lines] == [4, 3, 5, 6, 7, 8]
    assert run_program(source).last.writes == ()


def test_untraced_output_gets_template_sites(run_program):
    source = r"""
        import os
        print("before")
        os.write(1, b"Score: -12.5\nRound 3\n")
        os.system("clear")
        print("after")
        input()
        os.write(1, b"Bet (10 left): ")
        os.read(0, 9)
    """
    run = run_program(source, "", trace=True)
    assert get_writes(run.turns[0]) == [
        ([2], "before\n"),
        ("template:Score: #", "Score: -12.5\n"),
        ("template:Round #", "Round 3\n"),
        ([5], "after\n"),
    ]
    assert run.last.input_site == run.last.writes[0].site == "template:Bet (# left):"


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text("ab1\n"), st.lists(st.builds(Write, st.sampled_from(["", "site"]), st.text("ab1\n", max_size=3))))
def test_any_trace_aligns_to_the_text(text, traced_writes):
    writes = align_writes(text, traced_writes)
    assert "".join(write.text for write in writes) == text
    assert all(write.site and write.text for write in writes)


def test_sites_are_the_same_in_plain_traced_and_probe_runs(make_host):
    host = make_host("""
        import random
        def draw(): return random.randint(1, 6)
        def play_round():
            if input("A? ") in {"x": 1} or input("B? ") not in "abc": print(draw(), draw())
            play_round()
        play_round()
    """)
    traces = []
    for options in ({}, {"trace": True}, {"probe": True}):
        run = host.start(Launch("main.py", **options))
        for _ in range(80):
            run.send("z")
        traces.append(([turn.input_site for turn in run.turns], run.draws))
    input_sites, draws = traces[0]
    assert traces == [traces[0]] * 3
    assert len(set(input_sites)) == len({draw.stack for draw in draws}) == 2
    assert (get_line_numbers(draws[-1].site), get_line_numbers(draws[-1].stack)) == ([2], [2, 4, 6])


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("'y' != input()", "compare:y"),
        ("str(input()).strip().lower()[0] in ['a', 'b']", "method:strip method:lower compare:a compare:b"),
        ("input() in ('7', 'later')", "compare:7 compare:later"),
        ("input() not in {'a'}", "compare:a"),
        ("input() in 'yn'", "compare:y compare:n"),
        ("input() in 'hit, stand'", "compare:hit compare:stand"),
        ("{'7': 1, 'r': 2}[input()]", "compare:7 compare:r"),
        ("{'r': 1}.get(input(), 0)", "compare:r"),
        ("'q' in input()", "compare:q"),
        ("input().startswith(('a', 'b'))", "method:startswith compare:a compare:b"),
        ("list(map(int, input().split()))", "method:split convert:int"),
        ("float(sys.stdin.readline().rstrip())", "method:rstrip convert:float"),
        ("eval(input())", "convert:eval"),
        ("[letter.isdigit() for letter in input()]", "method:isdigit"),
        ("type(input()) is str", ""),
    ],
)
def test_probe_run_logs_uses_and_prints_the_same(make_host, expression, expected):
    host = make_host(f"import sys\nprint({expression})")
    plain, probed = (host.start(Launch("main.py", probe=probe)).send("7") for probe in (False, True))
    assert probed.text == plain.text != ""
    assert [f"{use.kind}:{use.value}" for use in probed.input_uses] == expected.split()
    assert plain.input_uses == ()


def test_only_the_latest_line_is_logged_and_its_log_is_bounded(run_program):
    source = """
        name, operator = input(), input()
        name == "Ada"
        match operator:
            case "+" | "-": pass
        for index in range(5000): operator == str(index)
    """
    uses = run_program(source, "Al", "*", probe=True).last.input_uses
    assert uses[:2] == (InputUse("compare", "+"), InputUse("compare", "-"))
    assert len(uses) == 100


def test_a_catch_all_loop_waits_again_after_end_of_input(make_host):
    host = make_host("while True:\n    try: int(input('N? '))\n    except: print('Again')")
    run = host.start(Launch("main.py", trace=True))
    assert [run.end_input().text for _ in range(3)] == ["Again\nN? "] * 3
    assert run.waiting
