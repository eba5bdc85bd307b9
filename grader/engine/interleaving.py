"""Steering for several named draws, which one helper function or one generator may make by turns."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from grader.engine.draws import Source
from grader.engine.generate import MAX_INPUT_COUNT
from grader.runner import Draw
from grader.transcript import Pick, Steer


def interleave_steering(
    sources: Mapping[str, Source], planned: Sequence[tuple[str, Any]], draws: Sequence[Draw]
) -> list[Steer]:
    """Return the rules under which the `planned` names and values come out in order. `draws` are of an earlier run."""
    samples = list({(draw.site, draw.size, draw.stack): draw for draw in draws}.values())
    sizes = [source.sample.size for source in sources.values()]
    picks: defaultdict[tuple[str | None, int | None], list[Pick | None]] = defaultdict(list)
    for name, value in planned[:MAX_INPUT_COUNT]:
        if source := sources.get(name):
            for rule in source.build_steering([value], samples)[:1]:
                site = source.sample.site if sizes.count(source.sample.size) > 1 else rule.site
                picks[site, rule.size] += rule.picks or (None,)
    return [Steer(tuple(own), site, size) for (site, size), own in picks.items()]
