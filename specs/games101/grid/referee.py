"""Games 101, question 3: players on a 10x10 map, moved by a file of instructions."""

import re
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from grader.referee import Advice, Finding, Program, failed, passed, unsure
from grader.referee.evidence import describe_ending
from grader.referee.supply import Supplier, drop_unopened_files
from grader.runner import Run
from grader.spec.model import Case

from .adapter import (
    EXTRA_FILES,
    MULTIPLAYER_PROBES,
    SINGLE_PLAYER_PROBES,
    Adapter,
    Observation,
    find_adapter,
    has_crashed,
    has_extra_row,
    parse_maps,
)
from .rules import SIZE, Level, Transform, format_map, generate_transforms

# A move file, with spaces for line breaks.
Given = Annotated[str, Meta(pattern=r"^(\d,\d\s*)+((\d,)?(left|right|up|down)\s*)*$")]
Cases = list[tuple[Case, Level]]


def judge(program: Program) -> Iterator[Finding | Advice]:
    # Maps do not depend on the human language.
    for finding in judge_criteria(program):
        yield replace(drop_unopened_files(program, finding), certain=True) if isinstance(finding, Finding) else finding


def judge_criteria(program: Program) -> Iterator[Finding | Advice]:
    moves, edges, players, collisions = (
        [(case, Level.parse(file)) for case, file in program.cases(criterion, str)]
        for criterion in ("moves", "edges", "players", "collisions")
    )
    supplier = Supplier(program, "moves.txt", EXTRA_FILES)

    single, run = find_adapter(supplier, SINGLE_PLAYER_PROBES)
    if single:
        observations = [single.observe_level(level) for _, level in moves]
        transform = find_transform(single, [*SINGLE_PLAYER_PROBES, *(level for _, level in moves)])
        yield from judge_moves(moves, observations, transform)
        single = single._replace(transform=transform or Transform())
        # If no transform explains its moves, compare the program with its own output.
        yield from judge_edges(single, edges, compare_to_self=not transform)
    else:
        yield from judge_unreadable(program, run, ("moves", "edges"), SINGLE_PLAYER_PROBES[0])

    multi, run = find_adapter(supplier, MULTIPLAYER_PROBES)
    if not multi:
        yield from judge_unreadable(program, run, ("players", "collisions"), MULTIPLAYER_PROBES[0], bool(single))
        return
    observations = [multi.observe_level(level) for _, level in players]
    multi_transform = find_transform(multi, MULTIPLAYER_PROBES)
    baseline = single if "moves" in program.failed else None
    yield from judge_players(players, observations, baseline)
    multi = multi._replace(transform=multi_transform or Transform())
    players_failed = "players" in program.failed
    yield from judge_collisions(multi, collisions, not (multi_transform or players_failed), players_failed)
    if not all(adapter.choices.pick_option("final line break", tuple) for adapter in (single or multi, multi)):
        yield Advice("It goes wrong when the move file ends in a line break, as most files do. Skip empty lines.")


def judge_moves(cases: Cases, observations: list[Observation], transform: Transform | None) -> Iterator[Finding]:
    for (case, level), observation in zip(cases, observations, strict=True):
        _, run, grid, players = observation
        if grid and grid.size != (SIZE, SIZE):
            yield create_fail("moves", case, observation, "The map is {} wide and {} high.".format(*grid.size), "size")
        elif [*players] != level.ends:
            is_unmoved = [*players] == [*level.starts]
            mistake = "trail" if len(players) > 1 else "still" if is_unmoved else "skewed" if transform else ""
            reason = "The player should end at {},{}.".format(*level.ends[0])
            yield create_fail("moves", case, observation, reason, mistake)
        elif not is_player_glyph(glyph := players[level.ends[0]], 0):
            yield unsure("moves", f"The player is in the right place, but is shown as {glyph} and not as @.", run)
        elif has_extra_row(run):
            yield unsure("moves", "Its map has an eleventh row, unless that is meant as a dividing line.", run)
        else:
            yield passed("moves", f"The last map is right for all {len(cases)} files.")


def judge_edges(adapter: Adapter, cases: Cases, compare_to_self: bool) -> Iterator[Finding]:
    for case, level in cases:
        observation = adapter.observe_level(level)
        is_skipped = observation.is_correct or (compare_to_self and skips_blocked_moves(adapter, observation, "edge"))
        if is_skipped is False:
            yield create_fail("edges", case, observation, "A move off the map should be skipped, and the rest made.")
            return
        if is_skipped:
            yield passed("edges", "A move off the map is skipped, and later moves are made.")


def judge_players(cases: Cases, observations: list[Observation], baseline: Adapter | None) -> Iterator[Finding]:
    """`baseline` is set if single-player moves are wrong: each player must then end as it would alone."""
    for (case, level), observation in zip(cases, observations, strict=True):
        ends, glyphs = [{end} for end in level.ends], observation.players
        if baseline and not observation.is_correct:
            adapter = baseline._replace(transform=Transform())
            ends = [{*adapter.observe_level(level.isolate_player(player)).players} for player in range(len(ends))]
        if not all(ends) or {*glyphs} != set().union(*ends) or {*glyphs} == {*level.starts}:
            reason = f"Each of {len(ends)} players should follow its own moves."
        elif not all(is_player_glyph(glyphs[end], player) for player, squares in enumerate(ends) for end in squares):
            reason = "Each player should show as @ or as its id, counted from 0."
        else:
            yield passed("players", "Each player follows its own moves, however many there are.")
            continue
        yield create_fail("players", case, observation, reason)
        return


def judge_collisions(adapter: Adapter, cases: Cases, compare_to_self: bool, players_failed: bool) -> Iterator[Finding]:
    dependent_fails = []  # caused by the bug that already failed `players`
    has_blocked_move = False
    for case, level in cases:
        observation = adapter.observe_level(level)
        is_skipped = observation.is_correct or (compare_to_self and skips_blocked_moves(adapter, observation, "player"))
        reason = "A move onto another player should be skipped, and no other."
        if is_skipped and {"player", ""} <= {*level.simulate_moves()[1]}:  # one move was blocked, and another made
            has_blocked_move = True
            yield passed("collisions", "A move onto another player is skipped, and a square once left is free again.")
        if is_skipped is not False:
            continue
        separated, in_bounds = level.separate_players(), level.remove_blocked("edge")
        if players_failed and not adapter.observe_level(separated).is_correct:
            dependent_fails.append(create_fail("collisions", case, observation, reason))
        elif in_bounds != level and adapter.observe_level(in_bounds).is_correct:
            reason = "With several players, a move off the map should be skipped."
            yield create_fail("edges", case, observation, reason)
        else:
            yield create_fail("collisions", case, observation, reason)
            return
    if not has_blocked_move:
        yield from dependent_fails[:1]


def is_player_glyph(glyph: str, player: int) -> bool:
    return "@" in glyph or re.sub(r"\D", "", glyph) == str(player)


def skips_blocked_moves(adapter: Adapter, observation: Observation, blocker: str) -> bool | None:
    """Return whether the map equals that of the level without its blocked moves, or None if that is wrong too."""
    level = observation.level
    if not responds_to_moves(adapter, level):
        return False
    unblocked = adapter.observe_level(level.remove_blocked(blocker)).players
    if observation.players and observation.players == unblocked and not has_crashed(observation.run):
        return True
    return False if {*unblocked} >= {*level.ends} else None


def responds_to_moves(adapter: Adapter, level: Level) -> bool:
    starts = ((4, 4), (7, 7), (2, 7))[: len(level.starts)]
    outward, back = (
        Level(starts, tuple((0, direction) for direction in directions))
        for directions in (["left", "up"] * 2, ["right", "down"] * 2)
    )
    return adapter.observe_level(outward).players != adapter.observe_level(back).players


def find_transform(adapter: Adapter, levels: list[Level]) -> Transform | None:
    """Return the transform that explains the maps for `levels`. Levels that start at an edge are ignored."""
    observations = [adapter.observe_level(level) for level in levels if min(min(level.starts)) % (SIZE - 1)]
    for transform in generate_transforms():
        if all({*players} == {*transform.apply_to(level).ends} for level, _, _, players in observations):
            return transform
    return None


def create_fail(criterion: str, case: Case, observation: Observation, reason: str, mistake: str = "") -> Finding:
    if observation.run.ending and has_crashed(observation.run):
        reason, mistake = f"{reason} {describe_ending(observation.run.ending)}", ""
    seen = str(observation.map) if observation.map else "no map"
    finding = failed(criterion, reason, observation.run, format_map(observation.level.ends), seen, mistake)
    return replace(finding, hidden=case.hidden, hint=case.hint)


def judge_unreadable(
    program: Program, run: Run, criteria: tuple[str, str], level: Level, has_single_player_map: bool = False
) -> Iterator[Finding]:
    """Judge `criteria` when no printed map depends on the move file."""
    opened = any(turn.opened for turn in run.turns)
    maps = parse_maps(run)
    review_reason = ""
    if has_single_player_map:
        reason, mistake = "It prints no map for a file of several players.", ""
    elif maps:
        reason, mistake = "Its map is the same whatever the move file says.", "" if opened else "no_file"
        if re.search(r"""["']w\+?["']|write_text|Writer\b""", program.source) and opened:
            review_reason = "It seems to write its own move file over ours."
    else:
        reason, mistake = "It prints no map.", "no_map"
        if run.waiting or (len(run.turns) > 1 and not opened and not program.words.is_supported):
            review_reason = "No way was found to give it a move file."
        elif "@" in run.text and not has_crashed(run):
            review_reason = "What it prints could not be read as a map."
    if run.ending and has_crashed(run):
        reason, mistake = f"{reason} {describe_ending(run.ending)}", ""
    expected, seen = format_map(level.ends), str(maps[-1]) if maps else "no map"
    for criterion in criteria:
        if review_reason:
            yield unsure(criterion, review_reason, run)
        else:
            yield failed(criterion, reason, run, expected, seen, mistake)
