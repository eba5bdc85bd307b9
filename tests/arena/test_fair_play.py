"""Forfeits, and what an entry can and cannot know."""

import pytest

from grader.arena.player_process import Clock

COUNTER = """
    import builtins, os
    calls = 0
    def strategy(history):
        global calls
        calls += 1
        stale = calls == 1 and (hasattr(builtins, "been_here") or os.path.exists("memo"))
        builtins.been_here = open("memo", "w")
        return 0 if stale else calls
"""


@pytest.mark.parametrize("pick", ["0", "-3", "2.5", "True", "None", "'2'", "[1]", "nan"])
def test_an_illegal_pick_forfeits_that_game(runner, pick):
    first, second = runner.run_match(
        f"nan = float('nan')\nreturn {pick} if current_iteration == 0 else 1", "return 9", 2
    )
    assert (first.outcome, second.outcome) == ("loss", "win")
    assert first.faults[0].detail == f"picked {pick}, which is not a whole number from 1 up"


def test_huge_picks_are_legal_up_to_a_bound(runner):
    assert runner.run_match("return 10**200 + 1", "return 10**200")[0].rounds[0] == (10**200 + 1, 10**200, 2, 0)
    assert "over 300 digits" in runner.run_match("return 10**9999")[0].faults[0].detail


def test_a_crash_forfeits_that_game_with_its_line(runner):
    first, second = runner.run_match("return 9", "return 1 // current_iteration", 2)
    assert (first.outcome, second.outcome) == ("win", "loss")
    assert first.faults[1].detail.startswith("crashed at line 3: ZeroDivisionError")


def test_forfeits_are_grouped_by_cause_across_matches_up_to_a_limit(runner):
    code = "\n".join(f"if current_iteration == {index}: raise KeyError(random.random())" for index in range(12))
    pairing = runner.run_pairing("return 9", f"{code}\nreturn 1", 200)
    assert pairing.forfeits[1].games == 24
    assert [(cause.games, cause.fault.line) for cause in pairing.forfeits[1].causes] == [(2, n) for n in range(3, 13)]
    assert pairing.orient_to("b").orient_to("a") == pairing


def test_two_forfeits_in_one_round_draw(runner):
    assert runner.run_match("return 0", "return None")[0].outcome == "draw"


@pytest.mark.parametrize(
    ("code", "detail"),
    [
        ("return int(input())", "waits for the keyboard"),
        ("sys.exit()", "SystemExit"),
        ("os._exit(0)", "ended its own process"),
        ("return len(bytearray(1 << 30))", "MemoryError"),
        ("raise ValueError('\\x1b[2J' * 10**5)", "ValueError:  [2J"),
    ],
)
def test_other_ways_to_crash(runner, code, detail):
    pairing = runner.run_pairing(code, "return 9", 3)
    assert (pairing.losses, pairing.forfeits[0].games) == (3, 3)
    assert detail in pairing.forfeits[0].first.detail
    assert len(pairing.forfeits[0].first.detail) < 500


@pytest.mark.parametrize(
    "hang",
    ["while True: pass", "__import__('threading').Event().wait()", "sum(range(2_000_000))"],
    ids=["busy", "blocked", "always slow"],
)
def test_running_out_of_time_forfeits_the_rest_of_the_pairing(short_clock_runner, hang):
    pairing = short_clock_runner.run_pairing(f"if current_iteration:\n    {hang}\nreturn 1", "return 9", 1000)
    assert 1 <= pairing.wins < 50
    assert pairing.losses == pairing.forfeits[0].games == 1000 - pairing.wins
    assert pairing.forfeits[0].first.kind == "time"
    assert pairing.forfeits[1] is None


def test_sleeping_takes_no_time(runner):
    assert runner.run_pairing("time.sleep(5)\nreturn 1", "return 9", 20).wins == 20


def test_system_load_does_not_consume_the_clock():
    clock = Clock(1, 0.002)
    assert not clock.charge_time(picks=1, cpu_total=0.001, waited=3600)
    assert not any(clock.charge_time(picks=10, cpu_total=0.01 * step, waited=0.15) for step in range(1, 1000))
    assert clock.charge_time(picks=1, cpu_total=11.1, waited=1.1)


def test_globals_last_a_match_and_nothing_lasts_longer(runner):
    for _ in range(2):
        picks = [round[0] for game in runner.run_match(COUNTER, "return 99", 2) for round in game.rounds]
        assert picks == list(range(1, 11))


def test_the_history_is_a_copy(runner):
    code = "pick = len(player_answers) + 1\nplayer_answers.clear()\nscores['computer'] = 9\nreturn pick"
    assert runner.run_match(code, "return 99")[0].rounds == [(n, 99, n, 0) for n in range(1, 6)]


def test_each_player_has_its_own_reproducible_random_sequence(runner):
    code = "return random.randrange(1, 10**9)"

    def picks(seed):
        return [pick for round in runner.run_match(code, code, seed=seed)[0].rounds for pick in round[:2]]

    assert picks(1) == picks(1)
    assert len({*picks(1), *picks(2)}) == len(picks(1) + picks(2))


def test_an_entry_that_seeds_itself_does_not_move_the_opponent(runner):
    plain, seeding = (runner.run_match(code)[0].rounds for code in ("return 2", "random.seed(0)\nreturn 2"))
    assert plain == seeding


def test_nothing_of_the_opponent_is_in_an_entrys_process(runner):
    inspecting_source = """
        import gc, sys
        def strategy(history):
            frames, frame = [], sys._getframe()
            while frame := frame.f_back:
                frames.append(frame.f_locals)
            seen = repr([frames, [getattr(item, "__dict__", "") for item in gc.get_objects()]])
            return 1 + ("own" + "-mark".lower() in seen) + 2 * (str(777000 + len("x") * 777) in seen)
        control = "own-mark"
    """
    assert runner.run_match(inspecting_source, "return 777777")[0].rounds[0][0] == 2
