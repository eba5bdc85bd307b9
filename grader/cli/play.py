"""grade play: the game runner for students. One entry meets a house player, another file, or a person."""

import argparse
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from msgspec.structs import replace

from grader.arena.contest import Contest, Entrant, PlayerPool
from grader.arena.display import describe_outcome, format_percent, format_record, format_rounds
from grader.arena.entrants import read_entrant
from grader.arena.game import Game, Pick, View
from grader.arena.match import play_match, play_pairing
from grader.arena.player_process import House, Player
from grader.arena.records import Pairing, PlayedGame
from grader.arena.screening import judge_screen
from grader.cli.contest import add_contest_options, load_contest_from_args
from grader.cli.options import NO_SANDBOX_NOTICE, add_options, parse_positive_integer
from grader.errors import InputError
from grader.report.terminal import print_line, print_paragraph
from grader.report.text import format_count
from grader.spec.convert import format_suggestion

HUMAN_PLAYER = "me"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("entry", metavar="ENTRY", help="a file (or FILE:FUNCTION), a student's folder, or a house player")
    add("--against", metavar="WHO", help=f"a house player, another file, or `{HUMAN_PLAYER}` (the screen's opponent)")
    add("--games", type=parse_positive_integer, metavar="N", help="how many games (one match)")
    add(
        "--show",
        type=parse_positive_integer,
        nargs="?",
        const=1,
        default=0,
        metavar="N",
        help="show N games move by move (1)",
    )
    add_contest_options(parser)
    add_options(parser, "seed")


def run(args: argparse.Namespace) -> int:
    contest = load_contest_from_args(args)
    game, against = contest.game, args.against or contest.game.screen
    entrants = [
        _find_entrant(contest, argument)
        for argument in ([args.entry] if against == HUMAN_PLAYER else [args.entry, against])
    ]
    try:
        contest.verify_sandbox()
    except InputError:
        if sum(bool(entrant.files) for entrant in entrants) > 1:
            raise
        contest = replace(contest, sandbox=False)  # as in `check`, the user's own code may run without a sandbox
        print_paragraph(NO_SANDBOX_NOTICE, 0, "dim")
    with closing(PlayerPool(contest)) as player_pool:
        players = player_pool.get_players(entrants)
        for entrant in entrants:
            for note in player_pool.get_entry(entrant).notes if entrant.files else ():
                print_paragraph(f"{note} Choose with {entrant.file}:NAME.", indent=0)
        if against == HUMAN_PLAYER:
            _play_against_human(game, players[0], entrants[0].name, args)
            return 0
        a, b = (entrant.name for entrant in entrants)
        played: list[PlayedGame] = []
        games = args.games or game.format.match_games
        pairing = play_pairing(game, (a, b + " (2)" * (a == b)), players, games, args.seed, on_match=played.extend)
    _print_pairing(pairing, played, args.show)
    if against == game.screen and games == game.format.match_games:
        screen = judge_screen(played)
        outcome = "passes the screen" if screen.passed else "fails the screen, which takes more wins than losses"
        print_line((f"That {outcome}" + (", but so could blind luck." if screen.narrow else "."), "bold"))
    return 1 if pairing.forfeits[0] else 0


def _find_entrant(contest: Contest, argument: str) -> Entrant:
    house = contest.game.house
    if argument in house:
        return Entrant(argument, house=True)
    if not Path(argument).exists() and not Path(argument.rpartition(":")[0] or argument).exists():
        raise InputError(f"{argument} is neither a file nor a house player. {format_suggestion(argument, house)}")
    return read_entrant(contest, argument)


def _print_pairing(pairing: Pairing, played: list[PlayedGame], show: int) -> None:
    names = pairing.a, pairing.b
    # The first forfeit is always shown, because its author needs it for debugging.
    first_forfeit = next((one for one in played if one.faults[0]), None)
    for number, one in enumerate(played, 1):
        if number <= show or (one is first_forfeit and one.rounds):
            print_line((f"Game {number}", "bold"))
            for line in format_rounds(one, names):
                print_line(f"  {line}")
            print_line(f"  {describe_outcome(one, names)}\n")
    result = f"{pairing.a} against {pairing.b}: {format_record(pairing)}"
    print_line(
        (result, "bold"), f" (won–lost{'–drawn' * bool(pairing.draws)}), a win share of {format_percent(pairing.share)}"
    )
    for name, forfeits in zip(names, pairing.forfeits, strict=True):
        if forfeits:
            print_paragraph(
                f"{name} forfeited {format_count(forfeits.games, 'game')}. It {forfeits.first.detail}.", 0, "red"
            )


def _play_against_human(game: Game, player: Player, name: str, args: argparse.Namespace) -> None:
    print_paragraph(f"{game.rules} Type `quit` to stop.", indent=0)
    outcomes: list[str] = []

    def ask_pick(view: View, _: Random) -> Pick:
        if view.mine:
            _print_round(name, view.mine[-1], view.theirs[-1], view.my_score, view.their_score)
        else:
            print_line((f"\nGame {len(outcomes) + 1}", "bold"))
        return _read_pick(game, view)

    with suppress(EOFError):
        for played in play_match(game, House(ask_pick), player, args.games or game.format.match_games, args.seed):
            outcomes.append(played.outcome)
            if fault := played.faults[1]:
                print_paragraph(f"{name} {fault.detail}.", style="red")
            else:
                _print_round(name, *played.rounds[-1])
            print_line(({"win": "You win.", "loss": f"{name} wins.", "draw": "A draw."}[played.outcome], "bold"))
            if fault and fault.kind != "illegal":
                break
    print_line(f"\nYou won {outcomes.count('win')}, lost {outcomes.count('loss')} and drew {outcomes.count('draw')}.")


def _print_round(name: str, mine: Pick, theirs: Pick, my_score: int, their_score: int) -> None:
    print_line(f"  You picked {mine} and {name} picked {theirs}. ", (f"You {my_score}, {name} {their_score}.", "bold"))


def _read_pick(game: Game, view: View) -> Pick:
    while (typed := input("Your pick: ").strip()).lower() not in ("q", "quit"):
        try:
            pick = game.pick_type(typed)
        except ValueError:
            print_line(f"  Type {game.legal_pick}.")
            continue
        if not (objection := game.objection(pick, view.mine)):
            return pick
        print_line(f"  Pick again: {pick} {objection}.")
    raise EOFError
