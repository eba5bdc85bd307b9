"""Types a series of values, and ends it in whichever way the program asks for."""

from collections.abc import Sequence
from functools import partial
from itertools import product

from grader.dialogue import NAMES, Answer, get_prompt_line, numbers_in, parse_options, prompt_of
from grader.engine import answers, sentinels
from grader.engine.decisions import Key
from grader.engine.driver import Driver
from grader.engine.explore import Role
from grader.engine.records import CONTINUE, Quit
from grader.rules.values import Series, SeriesEnding
from grader.runner import Run

MAX_SPELLING_COUNT = 3  # of each answer to the question whether to go on


class SeriesDriver(Driver):
    """A driver that can also give the input of `Game.ask_series`."""

    def give_series(self, name: str, values: Sequence[float]) -> None:
        """Record a step whose output starts with the reply to the last value."""
        run, typed, start = self._run, list[float](), len(self._run.turns)
        earlier_answers = [turn.sent for turn in run.turns]
        looping_sites: set[str] = set()  # the prompts that have come again straight after a value
        ending: SeriesEnding = "program"
        stop: Answer | None = None
        for _ in range(2 * (len(values) + sentinels.MAX_EXTRA_COUNT)):
            site, remaining = run.last.input_site, values[len(typed) :]
            if name not in self._role.names:
                if CONTINUE not in self._role.names or (typed and run.turns[start - 1].input_site in looping_sites):
                    break
                if len(typed) > 1 and self._follows_result():
                    break
                if not remaining:
                    ending, stop = "question", self._choose_decision_answers(name)[1]
                    break
                self._go_on({name})
                if not self._role.names:
                    ending = "refusal"
                    break
                continue
            if self._role.is_line:
                separator = self._decisions.choose(("format", "line"), self._list_separators())
                run.send(separator.join(map(answers.format_value, values)))
                typed, ending = [*values], "line"
                break
            if not remaining and (stop := self._choose_sentinel(name, values)) is not sentinels.MORE_VALUES:
                ending = "never" if not stop else "number" if numbers_in(stop.text) else "word"
                stop = stop or sentinels.list_sentinels(self._explorer, run, name)[0]
                break
            stop, start = None, len(run.turns)
            # Repeated values grow after other prompts, so that a result for the last group alone does not fit.
            growth = 0 if remaining else start - len(earlier_answers) - len(typed)
            typed.append(values[len(typed) % len(values)] + growth)
            if run.send(answers.format_value(typed[-1])).input_site == site:
                looping_sites.add(site)
            self._pass_fillers({name})
        else:
            ending = "never"
        if stop and stop is not sentinels.MORE_VALUES:
            sentinels.send_sentinel(run, stop)
            self.play.steps[-1].is_role_named |= stop.offered and ending != "never"
        if ending == "program" and str(len(typed)) in earlier_answers:
            ending = "count"
        step = self._end_step({name: Series(tuple(typed), ending)}, start, set())
        step.quit = stop and Quit(stop.text, stop.offered, run)
        step.is_doubtful &= ending == "never"
        if ending == "question" and name in step.next_roles:
            step.inputs[name] = Series(tuple(typed), "never")

    def _follows_result(self) -> bool:
        """Whether the waiting question offers another series, rather than another value."""
        run = self._run
        is_first_visit = all(turn.input_site != run.last.input_site for turn in run.turns[:-1])
        above = run.last.text.rstrip().rpartition("\n")[0]
        may_follow = is_first_visit and self._explorer.words.has(above, "result") and not self._explorer.is_menu(run)
        key: Key = "format", run.last.input_site
        return (may_follow or key in self._decisions.candidates) and self._decisions.choose(key, (True, False))

    def _get_series_name(self, expected: set[str]) -> str:
        inputs = self._outline.inputs
        return next((name for name in sorted(expected & inputs.keys()) if inputs[name].kind == "series"), "")

    def _get_role(self, run: Run, expected: set[str]) -> Role:
        if name := self._get_series_name(expected):
            self._decisions.choose_once(("role", run.last.input_site), partial(self._list_roles, run, name))
        return super()._get_role(run, expected)

    def _list_roles(self, run: Run, name: str) -> list[Role]:
        explorer, words, prompt = self._explorer, self._explorer.words, prompt_of(run.last.text)
        kind, profile = explorer.dialect.kind(run), explorer.get_profile(run)
        is_opening = not self.play.steps
        is_named = words.has(get_prompt_line(prompt), name)
        value, question, filler = Role(frozenset({name}), is_named=is_named), Role(frozenset({CONTINUE})), Role()
        options = {option.key for option in parse_options(prompt, words) if option.key != option.meaning}
        keys = {option.key for option in parse_options(prompt, words) if len(option.key) < 4}
        is_menu = len(keys) > 1 and bool(kind or "\n" in prompt) if is_named else kind == "menu"
        if kind == "whether" or is_menu or explorer.is_menu(run):
            # A lone quit key is a sentinel, unless the prompt comes straight after another that took a value.
            earlier_prompts = [prompt_of(turn.text) for turn in run.turns[-2:-1]]
            has_sentinel = kind == "menu" and len(options) == 1 and (is_opening or prompt in earlier_prompts)
            has_sentinel |= (
                is_opening
                and len(profile.compared) == 1
                and not parse_options(prompt, words)[1:]
                and (not words.has(profile.compared[0], "yes", "no", "go_on", "start"))
            )
            is_value = has_sentinel or ("float" in profile.methods and not explorer.is_menu(run))
            return [*((value, question) if is_value else (question, value)), *[filler] * is_opening]
        if kind == "name":
            return [question, filler] if profile.compared else [filler, value]
        if kind == "count" or (kind == "pause" and not is_named):
            return [filler, value, question]
        line = value._replace(is_line=True)
        if "split" in profile.methods or (not profile.methods and words.has(run.text, "one_line")):
            return [line, value]
        # A program that loses its first value would seem right if that prompt got a filler.
        if is_named and not words.has(get_prompt_line(prompt), "asks_account"):
            return [value] if is_opening else [value, question]
        is_text = bool(profile.compared) and not profile.is_numeric and not is_opening
        is_text &= not (run.last.text and any(turn.text.endswith(run.last.text) for turn in run.turns[-2:-1]))
        return [question, value] if is_text else [value, question, filler]

    def _list_separators(self) -> tuple[str, ...]:
        return (",", " ") if self._explorer.words.has(self._run.text, "comma") else (" ", ",")

    def _choose_sentinel(self, name: str, values: Sequence[float]) -> Answer | None:
        texts = [answers.format_value(value) for value in values]
        return self._decisions.choose_once(
            ("answer", (self._run.last.input_site, name)),
            lambda: [sentinels.find_sentinel(self._explorer, self._run, name, texts)],
        )

    def _go_on(self, expected: set[str]) -> None:
        if name := self._get_series_name(expected):
            self._run.send(self._choose_decision_answers(name)[0].text)
            self._pass_fillers(expected)
        else:
            super()._go_on(expected)

    def _choose_decision_answers(self, name: str) -> tuple[Answer, Answer]:
        """Return the answers that go on and that stop at the waiting question."""
        list_answers = partial(self._list_decision_answers, name)
        return self._decisions.choose_once(("answer", (self._run.last.input_site, CONTINUE)), list_answers)

    def _list_decision_answers(self, name: str) -> list[tuple[Answer, Answer]]:
        explorer, words, run = self._explorer, self._explorer.words, self._run
        kind = explorer.dialect.kind(run)
        if kind == "name":
            return [(Answer(NAMES[0], True), stop) for stop in sentinels.list_sentinels(explorer, run, name)[:1]]
        options = [
            o for o in parse_options(prompt_of(run.last.text), words) if o.key != o.meaning and kind != "whether"
        ]
        options.sort(key=lambda option: len(option.key) > 1)  # a menu's own keys come before words of its text
        results = [Answer(option.key, True) for option in options if words.has(option.meaning, "result")]
        additions = [Answer(option.key, True) for option in options if words.has(option.meaning, name)]
        go_ons = [answer for answer in additions if answer not in results][:1]
        go_ons = [*dict.fromkeys(go_ons + answers.list_decision_answers(explorer, run, True))][:MAX_SPELLING_COUNT]
        stops = [*dict.fromkeys(results + answers.list_decision_answers(explorer, run, False))][:MAX_SPELLING_COUNT]
        pairs = [(go_on, stop) for go_on, stop in product(go_ons, stops) if go_on.text != stop.text]
        # Either the question was misread, or the program does the opposite of what it says.
        is_ambiguous = not words.has(get_prompt_line(run.last.text), "quit", "go_on")
        reversed_pairs = [(stop, Answer(go_on.text, is_ambiguous)) for go_on, stop in product(go_ons[:2], stops[-1:])]
        reversed_pairs += [(Answer(words.words("no")[0], True), stop) for _, stop in reversed_pairs]
        return pairs + reversed_pairs
