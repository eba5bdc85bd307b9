"""Formatting shared by the terminal output, the tournament page and the web arena."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from grader.arena.game import Game
from grader.arena.records import Pairing, PlayedGame, Standing, Tally, Tournament
lazy from grader.report.html import get_environment

TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")
HEAT_MAP_SIZE = 40  # entries on the tournament page, which embeds a game for each cell
UNRESPONSIVE_LABELS = {"constant": "always the same pick", "blind": "ignores the game"}


class Flag(Struct, frozen=True):
    label: str
    tone: str  # fail, review or info
    detail: str


def list_flags(entry: Standing) -> Iterator[Flag]:
    screen = entry.screen
    if entry.house:
        yield Flag("house", "info", "")
        return
    if screen.forfeits:
        count, fault = screen.forfeits.games, screen.forfeits.first
        yield Flag(
            fault.summary, "fail", f"It forfeited {count} of {screen.games} screen games. It {fault.public_detail}."
        )
    if screen.narrow:
        yield Flag("narrow pass", "review", f"Blind luck could have passed the screen by {format_record(screen)}.")
    if entry.response.kind in UNRESPONSIVE_LABELS:
        yield Flag(UNRESPONSIVE_LABELS[entry.response.kind], "review", entry.response.evidence)
    for note in entry.notes:
        yield Flag("several strategies", "info", note)


def format_record(tally: Tally) -> str:
    return f"{tally.wins}–{tally.losses}" + (f"–{tally.draws}" if tally.draws else "")


def format_percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def format_places(entries: Sequence[Standing]) -> dict[str, str]:
    """Map each name to its place: "3", "=3" if the place is shared, or "" if it has none."""
    counts = Counter(entry.place for entry in entries)
    return {entry.name: f"{'=' * (counts[entry.place] > 1)}{entry.place}" if entry.place else "" for entry in entries}


def index_pairings(pairings: Iterable[Pairing], entries: Iterable[Standing]) -> dict[tuple[str, str], Pairing]:
    """Map each ordered pair of names in `entries` to its pairing, oriented to the first name."""
    names = {entry.name for entry in entries}
    return {
        (first, second): pairing.orient_to(first)
        for pairing in pairings
        if pairing.a in names and pairing.b in names
        for first, second in ((pairing.a, pairing.b), (pairing.b, pairing.a))
    }


def describe_outcome(played: PlayedGame, names: tuple[str, str]) -> str:
    forfeited = "".join(f"{name} {fault.summary}. " for name, fault in zip(names, played.faults, strict=True) if fault)
    return forfeited + {"win": f"{names[0]} wins.", "loss": f"{names[1]} wins.", "draw": "A draw."}[played.outcome]


def format_rounds(played: PlayedGame, names: tuple[str, str]) -> list[str]:
    """Format `played` as a text table with one row per round."""
    left, right = (max(len(name), 5) for name in names)
    lines = [f"round  {names[0]:>{left}}  {names[1]:>{right}}  score"]
    for number, (a, b, score_a, score_b) in enumerate(played.rounds, 1):
        lines.append(f"{number:>5}  {a:>{left}}  {b:>{right}}  {score_a}–{score_b}")
    return lines


TEMPLATE_GLOBALS = {
    helper.__name__: helper for helper in (list_flags, format_record, format_percent, format_places, describe_outcome)
}


def render_tournament_page(tournament: Tournament, game: Game) -> str:
    top_pairings = index_pairings(tournament.pairings, tournament.entries[:HEAT_MAP_SIZE])
    environment = get_environment(TEMPLATE_DIRECTORY)
    environment.globals.update(TEMPLATE_GLOBALS)
    return environment.get_template("tournament.html").render(tournament=tournament, game=game, results=top_pairings)
