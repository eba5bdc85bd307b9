"""A strategy must pick legally, beat the random opponent, and respond to the game."""

from collections.abc import Iterator

from grader.arena import Format, Game
from grader.arena.display import format_record, format_rounds
from grader.arena.entry import Entry
from grader.arena.match import derive_seed, play_match
from grader.arena.player_process import House
from grader.arena.records import PlayedGame
from grader.arena.response_probe import probe_response
from grader.arena.screening import compute_p_value, is_unplayable, judge_screen, play_screen
from grader.referee import Advice, Finding, Program, passed, unsure
from grader.results import Evidence

from .game import build

Settings = Format

GAMES_PER_PROBE = 3  # against each scripted opponent, to reach states that the screen seldom does
HIGH_PICK = 50


def judge(program: Program) -> Iterator[Finding | Advice]:
    game, seed = build(program.settings(Format)), program.seed
    if not program.language.callable:
        yield from (unsure(name, "Only a strategy in Python can be played here.") for name in program.problem.criteria)
        return
    entry = Entry(game, program.problem.limits, program.host, program.entry)
    if not entry.compiles:
        program.start(as_module=True)  # reports the compile error as for any other program
    yield from map(Advice, entry.notes)

    screen = play_screen(game, entry, seed)
    forfeited_game = next((played for played in screen if played.faults[0]), None) or _find_probe_forfeit(
        game, entry, seed
    )
    fault = forfeited_game.faults[0] if forfeited_game else None
    if fault and fault.missing_module:
        reason = f"It needs the module `{fault.missing_module}`, which is not available here."
        yield from (unsure(name, reason) for name in program.problem.criteria)
        return
    if fault and is_unplayable(screen):
        for name in program.problem.criteria:
            yield Finding(name, "fail", f"It never makes a pick: it {fault.detail}.", mistake=fault.kind)
        return

    if forfeited_game and fault:
        seen = "\n".join(
            [*(_format_moves(forfeited_game) if forfeited_game.rounds else ()), f"Then it {fault.detail}."]
        )
        reason = f"In round {len(forfeited_game.rounds) + 1} of a game, it {fault.detail}."
        yield Finding("legal", "fail", reason, Evidence(f"{game.legal_pick}, every round", seen), fault.kind)
    else:
        yield passed("legal", "Every pick was legal and in time.")
        yield from _check_high_pick(game, entry, seed)
    yield from _judge_screen_criterion(screen)
    yield _judge_response_criterion(game, entry, seed)


def _judge_screen_criterion(played: list[PlayedGame]) -> Iterator[Finding | Advice]:
    screen = judge_screen(played)
    result = f"It went {format_record(screen)} against the random opponent"
    if screen.passed:
        yield passed("screen", f"{result}.")
    else:
        forfeited = f", forfeiting {screen.forfeits.games} games" if screen.forfeits else ""
        lost = next((one for one in played if one.outcome == "loss" and not one.faults[0]), None)
        seen = "\n".join(
            [f"{screen.wins} wins, {screen.losses} losses", *(["One loss:", *_format_moves(lost)] if lost else [])]
        )
        yield Finding("screen", "fail", f"{result}{forfeited}.", Evidence("more wins than losses", seen))
    if screen.narrow:
        yield Advice(
            f"A narrow pass: blind luck does as well {compute_p_value(screen.wins, screen.losses):.0%} of the time."
        )


def _judge_response_criterion(game: Game, entry: Entry, seed: int) -> Finding:
    response = probe_response(game, entry, seed)
    if response.kind == "responds":
        return passed("responds", response.evidence)
    if response.kind == "no picks":
        return Finding("responds", "fail", response.evidence)
    return unsure("responds", f"{response.evidence} The handout calls that no strategy.")


def _find_probe_forfeit(game: Game, entry: Entry, seed: int) -> PlayedGame | None:
    """Return the first game that `entry` forfeits against `game.probes`."""
    for number, opponent in enumerate(game.probes):
        match = list(play_match(game, entry, House(opponent), GAMES_PER_PROBE, derive_seed(seed, "spar", number)))
        if forfeited_game := next((played for played in match if played.faults[0]), None):
            return forfeited_game
    return None


def _check_high_pick(game: Game, entry: Entry, seed: int) -> Iterator[Advice]:
    """A fault against HIGH_PICK is only advice, because no competitive opponent picks it."""
    (played,) = play_match(game, entry, House(lambda view, rng: HIGH_PICK), 1, seed)
    if fault := played.faults[0]:
        yield Advice(f"An opponent may pick any number. Against {HIGH_PICK}, it {fault.detail}.")


def _format_moves(played: PlayedGame) -> list[str]:
    return format_rounds(played, ("yours", "opponent"))
