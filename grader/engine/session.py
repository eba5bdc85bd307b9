"""Checks one program against one model: calibrate, then play until every case has been seen."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import accumulate, pairwise
from random import Random
from typing import Any

from msgspec.structs import replace

from grader.engine.check import Evaluation, check_draws, evaluate_plays
from grader.engine.cursor import LiveInput, Trace
from grader.engine.decisions import OFFLINE_TOPICS, Attempt, Decisions, Key, search_decisions
from grader.engine.deck_fit import (
    DECK_PLAY_COUNT,
    REFIT_PLAY_COUNTS,
    discard_unfit_deck,
    doubt_unconfirmed_deal,
    fit_deck,
    is_deck_in_doubt,
    is_deck_steerable,
)
from grader.engine.decks import Deck, ScreenDeck
from grader.engine.draws import Source
from grader.engine.explore import Explorer
from grader.engine.fields.numbers import list_fields
from grader.engine.fit import count_fits, score_fit
from grader.engine.generate import Model, Outline, Plan, generate_plans, select_plan
from grader.engine.interleaving import interleave_steering
from grader.engine.loading import simulate_model
from grader.engine.prompt_driver import Habits, RestartPlay
from grader.engine.records import Case, Play
from grader.engine.series import SeriesDriver
from grader.engine.stepper import SteppedGame
from grader.engine.verdicts import decide_findings, doubt_absence
from grader.referee.finding import Finding
from grader.referee.program import AbortJudging, Program
from grader.transcript import Steer

MAX_ATTEMPT_COUNT = 60  # of calibration
MAX_PLAY_COUNT = 45
MIN_PLAY_COUNT = 3
MIN_UNSTEERED_GAME_COUNT = 40  # where chance decides which cases come up
MAX_GAMES_PER_RUN, INPUTS_PER_RUN = 12, 24
MAX_REFINED_STEPS = 40  # on which alternative readings are compared
MAX_OPTION_COUNT = 3  # of a variant that is compared on all plays
MAX_SCORE_PER_NAME = 5  # so that a long play does not outscore a right one
MIN_NOTATION_SHARE = 0.25  # of the boards, below which the notation of cells is in doubt
MIN_FIT_COUNT, MIN_FIT_SHARE = 2, 0.8  # of one name's observations, for calibration to end

type _Pairs = tuple[tuple[str, Any], ...]

logger = logging.getLogger(__name__)


def judge_model(program: Program, model: Model) -> Iterator[Finding]:
    yield from Session(program, model).judge()


@lru_cache(maxsize=64)
def _get_plans(model: Model, criteria: frozenset[str], variants: _Pairs, domains: _Pairs) -> list[Plan]:
    if not variants and not domains:
        return simulate_model(model, criteria)[1]
    return generate_plans(model, Outline(criteria), dict(variants), dict(domains))


class Session:
    def __init__(self, program: Program, model: Model) -> None:
        self.program, self.model = program, model
        self.outline, self._first_plans = simulate_model(model, frozenset(program.problem.criteria))
        self.explorer = Explorer(program, self.outline)
        self.decisions, self.habits = Decisions(), Habits()
        self.plays: list[Play] = []
        self._misread_plays: set[Play] = set()
        self._attempted: set[Case] = set()

    def judge(self) -> Iterator[Finding]:
        try:
            self.explore()
        except AbortJudging:
            yield from (finding for finding in self._decide() if finding.verdict != "review")
            raise
        yield from self._decide()

    def explore(self) -> None:
        best = search_decisions(self._attempt_calibration, MAX_ATTEMPT_COUNT)
        self.decisions, (self.habits, self.plays) = best.decisions, best.result
        if any(len(play.steps) > 1 or (self.outline.has_deck and play.run.draws) for play in self.plays):
            self._cover_cases()

    def evaluate(self, plays: Sequence[Play] | None = None) -> Evaluation:
        sound = [play for play in self.plays if play not in self._misread_plays]
        return evaluate_plays(self.model, self.explorer, self.decisions, plays or sound or self.plays)

    def _decide(self) -> Iterator[Finding]:
        if self.plays:
            evaluation = self.evaluate()
            evaluation.checks.extend(check_draws(evaluation.trace.draws, self.decisions))
            if self.outline.has_deck:
                evaluation.checks[:] = doubt_unconfirmed_deal(evaluation)
            if not any(right >= MIN_NOTATION_SHARE * total for right, total in count_fits(evaluation).values()):
                evaluation.checks[:] = map(doubt_absence, evaluation.checks)
            findings = decide_findings(self.program.problem, self.outline, evaluation, self.plays, self._attempted)
            # If nothing fits and no prompt says what it is for, the engine may never have reached the game.
            steps = [step for play in self.plays for step in play.steps if step.next_roles]
            is_unconfirmed = str in self.outline.domains.values() or not any(step.is_role_named for step in steps)
            fits = count_fits(evaluation).values()
            # A board that is on the screen but seldom right may be a sign that the cells were named wrongly.
            is_misnamed = any(o.kind == "grid" and r.status == "mismatch" for o, r in evaluation.readings) and all(
                right < MIN_NOTATION_SHARE * total for right, total in fits
            )
            is_foreign = not self.program.words.is_supported and not any(
                right >= MIN_FIT_SHARE * total for right, total in fits
            )
            if is_foreign and not (self.outline.labels or self.outline.option_names or self.outline.domains):
                # A pass that rests on numbers alone holds in any language.
                findings = (f if f.verdict == "pass" else replace(f, verdict="review") for f in findings)
            elif is_misnamed or is_foreign or (steps and is_unconfirmed and not any(right for right, _ in fits)):
                findings = (
                    f if f.mistake == "crash" and steps[0].is_role_named else replace(f, verdict="review")
                    for f in findings
                )
            yield from findings

    # Calibration

    def _attempt_calibration(self, decisions: Decisions) -> Attempt[tuple[Habits, list[Play]]]:
        self.decisions, self.habits, self.plays = decisions, Habits(), []
        # The longest games exercise the most inputs, and a rejection would confuse a wrong guess about a prompt.
        ordinary = [plan for plan in self._first_plans if not plan.has_rejection] or self._first_plans
        plans = sorted(ordinary[: 2 * MAX_GAMES_PER_RUN], key=lambda plan: -len(plan.cases))
        for index in range(MIN_PLAY_COUNT):
            self._play_run(plans[index:][:MAX_GAMES_PER_RUN:MIN_PLAY_COUNT] or plans, is_steered=False)
            evaluation = self._refine_decisions()
            fits = count_fits(evaluation)
            is_stuck = any(step.is_doubtful for play in self.plays for step in play.steps)
            is_sufficient = any(right >= max(MIN_FIT_COUNT, MIN_FIT_SHARE * total) for right, total in fits.values())
            is_sufficient |= not (self.outline.has_values or self.outline.labels)  # the model has nothing to fit
            if is_sufficient or len(self.plays[0].steps) == 1 or (index and not any(r for r, _ in fits.values())):
                break
        is_stuck |= any(
            c.verdict != "pass" and c.observation.name != "continuing"
            for c in evaluation.trace.checks
            if c.observation.kind == "flow" or (c.observation.kind == "input" and not is_sufficient)
        )
        # A prompt that does not name an input, right before one that does, asks for something else.
        is_stuck |= any(
            step.next_roles == following.next_roles and following.is_role_named > step.is_role_named
            for step, following in pairwise(self.plays[0].steps[:2])
        )
        sites = {turn.input_site for play in self.plays for turn in play.run.turns}
        fit = sum(min(right, MAX_SCORE_PER_NAME) * right / total for right, total in fits.values())
        score = fit, 0 if fit else len(sites)
        logger.debug("calibration with %s scores %s", decisions.indexes, score)
        return Attempt(score, is_sufficient and not is_stuck, decisions, (self.habits, self.plays))

    def _refine_decisions(self) -> Evaluation:
        """Change each decision about reading while that fits the recorded plays better. Return the last evaluation."""
        decisions, sources = self.decisions, self.decisions.list_chosen("source")
        step_counts = accumulate(len(play.steps) for play in reversed(self.plays))
        latest = self.plays[-1 - sum(count < MAX_REFINED_STEPS for count in step_counts) :]
        if not self.outline.has_deck:
            best = self._improve_decisions(list(decisions.candidates), latest)
        elif len(self.plays) <= DECK_PLAY_COUNT:
            return fit_deck(decisions, partial(self._improve_decisions, plays=self.plays))
        else:
            best = self.evaluate(latest := self.plays[:DECK_PLAY_COUNT])
        if len(self.plays) > len(latest):
            # Few plays may bear on a variant, and one with few options is cheap to try on all.
            keys = [
                key for key, own in decisions.candidates.items() if key[0] == "variant" and len(own) <= MAX_OPTION_COUNT
            ]
            best = self._improve_decisions(keys, self.plays) if keys else best
            if self.outline.has_deck:
                if is_deck_in_doubt(best):
                    best = fit_deck(
                        decisions, partial(self._improve_decisions, plays=self.plays[-2 * DECK_PLAY_COUNT :])
                    )
                discard_unfit_deck(decisions, best)
        # Inputs that were chosen for a misread number or word test nothing that the model meant them to.
        changed = [
            name for name, source in decisions.list_chosen("source").items() if sources.get(name, source) is not source
        ]
        if any(isinstance(self.outline.domains.get(name), type | range) for name in changed):
            self._misread_plays.update(self.plays)
        return best

    def _improve_decisions(self, keys: list[Key], plays: list[Play]) -> Evaluation:
        decisions, best = self.decisions, self.evaluate(plays)
        for key in keys:
            candidates = decisions.candidates[key]
            if key[0] not in OFFLINE_TOPICS:
                continue
            chosen = decisions.indexes.get(key, 0)
            shown = {field.value for play in plays for step in play.steps for field in list_fields(step)}
            for index, candidate in enumerate(candidates):
                if not any(check.verdict != "pass" and check.observation.name != "continuing" for check in best.checks):
                    break
                if isinstance(candidate, ScreenDeck):
                    break
                if index != chosen and (not isinstance(candidates, range) or candidate in shown):
                    decisions.indexes[key] = index
                    if score_fit(evaluation := self.evaluate(plays)) > score_fit(best):
                        best, chosen = evaluation, index
            decisions.indexes[key] = chosen
        return best

    # Generation

    def _cover_cases(self) -> None:
        attempted = self._attempted
        covered, random = self.evaluate().trace.cases, Random(self.program.seed)
        game_count, refined_count = 0, len(self.plays)
        while len(self.plays) < MAX_PLAY_COUNT:
            sources = self._get_sources()
            plans = self._get_plans(sources)
            is_left_to_chance = len(sources) < len(self.outline.domains)
            settled = (
                covered | attempted if not is_left_to_chance or game_count >= MIN_UNSTEERED_GAME_COUNT else covered
            )
            if select_plan(plans, covered | attempted):
                settled = covered | attempted  # each plan gets one try before any gets a second
            selected: list[Plan] = []
            while len(selected) < MAX_GAMES_PER_RUN and sum(plan.input_count for plan in selected) < INPUTS_PER_RUN:
                if not (plan := select_plan(plans, settled)):
                    break
                selected.append(plan)
                settled = settled | plan.cases
            if not selected and len(self.plays) >= MIN_PLAY_COUNT:
                if refined_count == len(self.plays):
                    attempted.update(*(plan.cases for plan in self._first_plans))  # the rest cannot occur here
                    break
                refined_count, before = len(self.plays), dict(self.decisions.indexes)
                self._refine_decisions()
                if before != self.decisions.indexes:
                    covered = self.evaluate().trace.cases
                    attempted.clear()
                continue
            selected += random.choices(plans, k=max(MAX_GAMES_PER_RUN // 2 - len(selected), 0))
            if not self.outline.has_deck or is_deck_steerable(self.decisions):
                attempted |= selected[0].cases
            else:  # no plan comes about, so each gets a turn for the sake of its inputs
                distinct = list({tuple(plan.decks.values()): plan for plan in plans}.values())
                selected = [distinct[len(self.plays) % len(distinct)]]
            trace = self._play_run(selected, is_steered=True)
            covered |= trace.cases
            game_count += len({(drawn.observation.game_index) for drawn in trace.draws}) or 1
            if len(self.plays) in (REFIT_PLAY_COUNTS if self.outline.has_deck else [refined_count + MIN_PLAY_COUNT]):
                self._refine_decisions()

    def _get_sources(self) -> dict[str, Source]:
        """Return the draws that can be steered."""
        sources = self.decisions.list_chosen("source")
        return {name: source for name, source in sources.items() if isinstance(source, Source) and source.values}

    def _get_plans(self, sources: dict[str, Source]) -> list[Plan]:
        chosen = self.decisions.list_chosen("variant").items()
        variants = tuple((name, value) for name, value in chosen if self.decisions.indexes.get(("variant", name)))
        domains = tuple(
            (name, values if isinstance(values := source.values, range) else tuple(values))
            for name, source in sources.items()
            if (isinstance(domain := self.outline.domains.get(name, int), type | range) and domain != source.values)
            or (not isinstance(domain, type | range) and set(domain) != set(source.values))
        )
        return _get_plans(self.model, self.outline.criteria, variants, domains)

    def _build_steering(self, plans: Sequence[Plan]) -> tuple[Steer, ...]:
        for name, planned in plans[0].decks.items():
            if isinstance(deck := self.decisions.list_chosen("source").get(name), Deck):
                return deck.build_steering(planned)
        sources, values = self._get_sources(), defaultdict[Any, list[Any]](list)
        streams = {source.stream: source for source in sources.values()}
        for name, value in (draw for plan in plans for draw in plan.draws):
            if name in sources:
                values[sources[name].stream].append(value)
        draws = [draw for play in self.plays[:MIN_PLAY_COUNT] for draw in play.run.draws]
        if len(sources) > 1 and all(not isinstance(source.sample.pick, tuple) for source in sources.values()):
            return tuple(interleave_steering(sources, [draw for plan in plans for draw in plan.draws], draws))
        return tuple(rule for stream, own in values.items() for rule in streams[stream].build_steering(own, draws))

    def _play_run(self, plans: list[Plan], is_steered: bool) -> Trace:
        steering = self._build_steering(plans) if is_steered else ()
        # Steering counts on the pools of the first run, and a model without draws on its opening state.
        seed = 0 if steering or not (self.outline.domains or self.outline.has_deck) else len(self.plays)
        while True:
            trace = Trace()
            with (
                suppress(RestartPlay),
                self.program.start(seed, steering=steering, trace=True, describe_draws=True) as run,
            ):
                driver = SeriesDriver(self.explorer, self.decisions, self.habits, run)
                live = LiveInput(driver, plans, Random(len(self.plays)))
                SteppedGame(self.explorer, self.decisions, driver.play, trace, {}, live).run_model(self.model)
                self.plays.append(driver.play)
                return trace
