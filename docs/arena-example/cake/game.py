"""Share or grab: a small game for the arena, whose picks are words."""

from grader.arena import Format, Game, NoStrategy, Shape
from grader.arena.entry import Entry
from grader.arena.screening import judge_screen, play_screen
from grader.referee import Finding

Settings = Format
PICKS = ("share", "grab")
POINTS = {("share", "share"): (1, 1), ("grab", "share"): (2, 0), ("share", "grab"): (0, 2), ("grab", "grab"): (0, 0)}


def find_shape(tree, requested_name):
    if not any(getattr(node, "name", "") == "choose" for node in tree.body):
        raise NoStrategy("should define choose(seen)")
    return Shape("choose", arguments="theirs")


def build(format, variant=""):
    return Game(
        title="Cake",
        rules="Two who share gain 1 each. One who grabs alone gains 2.",
        template='def choose(seen):\n    return "share"\n',
        format=format,
        pick_type=str,
        legal_pick="share or grab",
        objection=lambda pick, earlier: "" if pick in PICKS else "is not share or grab",
        points=lambda a, b: POINTS[a, b],
        shape_of=find_shape,
        house={"fair": lambda view, rng: "share"},
        screen="fair",
        probes=(lambda view, rng: "share", lambda view, rng: "grab"),
    )


def judge(program):
    game = build(program.settings(Format))
    entry = Entry(game, program.problem.limits, program.host, program.entry)
    screen = judge_screen(play_screen(game, entry, program.seed))
    yield Finding("screen", "pass" if screen.passed else "fail", f"It won {screen.wins} and lost {screen.losses}.")
