"""`answers`, `rejects` and `steps`: types each answer at the prompt that asks for it, in any order of prompts."""

import re
from collections import Counter, deque
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import override

from grader.cases.case_set import CaseSet
from grader.cases.records import CaseRun, Mismatch
from grader.dialogue import Answer, get_prompt_line, is_same_question, parse_options, prompt_of, without_numbers
from grader.engine.answers import list_decision_answers, list_fillers
from grader.engine.decisions import Attempt, Decisions, search_decisions
from grader.engine.explore import Explorer, Role
from grader.engine.generate import Input, Outline
from grader.engine.prompt_driver import MAX_FILLER_COUNT, Habits, PromptDriver, RestartPlay
from grader.referee.program import Program
from grader.runner import Run
from grader.spec.convert import FLOAT_PATTERN
from grader.spec.model import Case

MAX_ATTEMPT_COUNT = 12
CONCEPT_PATTERN = re.compile(r"<(\w+)>")  # an answer that is typed as this program offers it
QUIT = "<quit>"
FILLER = Role()


class AnswerRunner:
    """Learns the role of each prompt from the first dialogue that completes, and reuses it for later cases.

    A choice of roles is judged only by whether the dialogue completes, never by whether the result is correct.
    """

    def __init__(self, case_set: CaseSet) -> None:
        outline = Outline(frozenset(case_set.program.problem.criteria))
        for step in (step for case in case_set.cases for step in case.dialogue):
            for name, answers in step.answers.items():
                concepts = [match[1] for text in answers if (match := CONCEPT_PATTERN.fullmatch(text))]
                outline.inputs.setdefault(name, Input(name, "option")).options |= dict.fromkeys(concepts)
        self._explorer = Explorer(case_set.program, outline, case_set.words)
        self._habits, self._learned = Habits(), Decisions()

    def run_case(self, case: Case, program: Program) -> CaseRun:
        attempts: list[CaseRun] = []

        def attempt_dialogue(decisions: Decisions) -> Attempt[CaseRun]:
            decisions.indexes = self._learned.indexes | decisions.indexes
            decisions.candidates |= self._learned.candidates
            while True:
                attempts.append(case_run := CaseRun(case, program.start()))
                with suppress(RestartPlay):
                    is_complete = _CaseDriver(self._explorer, decisions, self._habits, case_run).complete_steps()
                    break
                attempts.pop().run.close()
            if is_complete:
                self._learned.indexes = decisions.indexes
                self._learned.candidates = {
                    ("role", key): [role] for key, role in decisions.list_chosen("role").items()
                }
            is_final = is_complete or bool(case_run.run.ending and case_run.run.ending.kind == "stopped")
            return Attempt((float(is_final), 0), is_final, decisions, case_run if is_complete else attempts[0])

        return search_decisions(attempt_dialogue, MAX_ATTEMPT_COUNT).result


class _CaseDriver(PromptDriver):
    def __init__(self, explorer: Explorer, decisions: Decisions, habits: Habits, case_run: CaseRun) -> None:
        super().__init__(explorer, decisions, habits, case_run.run)
        self._case_run, self._case, self._words = case_run, case_run.case, explorer.words
        self._answers: dict[str, tuple[str, ...]] = {}  # the latest step's, for each name so far
        self._pending = {name: deque[str]() for step in self._case.dialogue for name in step.answers}
        self._answered: dict[str, Role] = {}
        self._rejected_name = ""  # the name whose latest answer was invalid
        self._names_since_rejection: set[str] = set()  # these may be asked for again
        self._step_start = 0

    def complete_steps(self) -> bool:
        """Give all input, and return whether the dialogue made sense."""
        run, case_run = self._run, self._case_run
        for index, step in enumerate(self._case.dialogue):
            self._answers |= step.answers
            for name, answers in step.answers.items():
                self._pending[name].extend(self._case.rejects.get(name, ()) + answers)
            self._step_start = len(run.turns) if step.input else 0
            case_run.send_input(step.input)
            is_answered = self._give_answers()
            if self._step_start < len(run.turns) and (self._step_start or not step.answers):
                case_run.step_starts.append(self._step_start)
            if not is_answered:
                return False
            if (unasked := self._get_pending_names()) or len(case_run.step_starts) == index:
                case_run.is_complete = False
                if not self._rejected_name:
                    what = f"the {unasked[0].replace('_', ' ')}" if unasked else f"`{step.input[0]}`"
                    mismatch = Mismatch(f"It ends without asking for {what}.", depends_on_wording=bool(unasked))
                    case_run.mismatch = mismatch.add_context(f"At step {index + 1}") if self._case.steps else mismatch
                return bool(self._rejected_name) and not self._has_crashed()
        has_crashed = self._has_crashed()
        return self._finish_run() and not has_crashed

    def _has_crashed(self) -> bool:
        return bool(self._run.ending and self._run.ending.kind != "exited")

    def _get_pending_names(self) -> list[str]:
        return [name for name, answers in self._pending.items() if answers]

    def _give_answers(self) -> bool:
        run, case_run = self._run, self._case_run
        while run.waiting and (names := self._get_pending_names()):
            start, was_rejected = len(run.turns), bool(self._rejected_name)
            self._pass_fillers(set(names))
            case_run.rejection_indexes += range(start, len(run.turns)) if was_rejected else ()
            if run.waiting and not self._role.names:
                case_run.doubt = f"The grader could not tell what to type at `{get_prompt_line(run.last.text)}`."
                case_run.mismatch = Mismatch("It never asks for all of the case's answers.")
                return False
            if run.waiting and not self._type_answers(self._role):
                return False
        return True

    def _get_prompt_key(self) -> Hashable:
        """One call site may ask several questions, and a role holds only for cases with the same names."""
        return self._run.last.input_site, without_numbers(get_prompt_line(self._run.last.text)), *sorted(self._pending)

    @override
    def _get_role(self, run: Run, expected: set[str]) -> Role:
        key = self._get_prompt_key()
        role = self._decisions.choose_once(("role", key), self._list_roles)
        if role.names and not (role.is_named or role.names & expected or self._rejected_name):
            role = self._decisions.choose_once(("role", (key, len(self._answered))), self._list_roles)
        only_quit_remains = [list(self._pending[name]) for name in expected] == [[QUIT]]
        return Role(frozenset(expected)) if only_quit_remains and not role.names else role

    @override
    def _list_answers(self, name: str, option: str) -> list[Answer]:
        """Put first a word for `option` that the prompt quotes, unless it is a menu's label."""
        may_reorder = (self._run.last.input_site, option) not in self._habits.answers
        may_reorder = may_reorder and not self._explorer.is_menu(self._run)
        answers = super()._list_answers(name, option)
        quoted = re.findall(r"""(?<!\w)['"`](\w+)""", prompt_of(self._run.last.text)) if may_reorder else []
        for text in [text for text in quoted if self._words.means(text, option)][:1]:
            answers[:] = [Answer(text, True), *(answer for answer in answers if answer.text != text)]
        return answers

    def _list_roles(self) -> list[Role]:
        """Return the roles that the waiting prompt may have, likeliest first."""
        kind, pending = self._explorer.dialect.kind(self._run), self._get_pending_names()
        named = self._find_names(prompt_of(self._run.last.text))
        asked = [name for name in named if name in pending]
        if self._rejected_name and not asked and kind != "pause":
            return [Role(frozenset({self._rejected_name}))]
        if not asked and any(name in self._answered and not self._answered[name].is_named for name in named[:1]):
            return [Role(frozenset(named[:1]), is_named=True)]  # that answer went to the wrong prompt
        names = asked or pending
        roles = [Role(frozenset({name}), is_named=len(asked) == 1) for name in names]
        if len(asked) > 1:
            roles.insert(1, Role(frozenset(asked), is_line=True))
        elif not asked and len(pending) > 1 and kind is None:
            roles.append(Role(frozenset(pending), is_line=True))
        if len(self._answers[names[0]]) > 1:
            if QUIT not in self._pending[names[0]]:
                roles.append(Role(frozenset(names[:1]), is_line=True))
            if kind == "count" and len(self._answers[pending[0]]) == 1:
                roles.insert(0, Role(frozenset(pending[:1])))  # "the number of marks" asks for their count
        if kind == "pause" and asked and self._run.last.text.rstrip().endswith(":"):  # as in "Enter key:"
            kind = None
        is_number = bool(FLOAT_PATTERN.fullmatch(self._pending[names[0]][-1]))
        if kind == "whether" and is_number and self._offers_yes_or_no():
            return [FILLER]
        if kind in ("whether", "name"):  # "How much do you have?" reads like a yes-or-no question
            is_incidental = not (asked and kind == "whether") and not self._explorer.get_profile(self._run).is_numeric
        else:
            is_incidental = kind == "menu" and self._explorer.is_menu(self._run)
        if kind == "pause" or (is_incidental and (is_number or not asked)):
            return [FILLER, *roles]
        return [roles[0], FILLER, *roles[1:]]

    def _offers_yes_or_no(self) -> bool:
        profile, options = (
            self._explorer.get_profile(self._run),
            parse_options(get_prompt_line(self._run.last.text), self._words),
        )
        texts = [*profile.compared, *(option.key for option in options)]
        return not profile.is_numeric and any(self._words.means(text, "yes") for text in texts)

    def _find_names(self, prompt: str) -> list[str]:
        """Return the names that `prompt` mentions, likeliest first. The last sentence that has any decides."""
        for sentence in reversed(re.split(r"\n|(?<=[a-z][.!])\s+", prompt)):
            if mentions := self._words.find(sentence, *self._pending):
                return [name for name, _ in Counter(mention.concept for mention in mentions).most_common()]
        return []

    def _type_answers(self, role: Role) -> bool:
        """Type the next answer for each name of `role` on one line, and return whether there was one."""
        run, case_run = self._run, self._case_run
        mentioned = (
            mention.concept for mention in self._words.find(get_prompt_line(run.last.text), *sorted(role.names))
        )
        names = [name for name in dict.fromkeys([*mentioned, *self._pending]) if name in role.names]
        if role.is_line and len(names) == 1 and len(self._pending[names[0]]) == len(self._answers.get(names[0], ())):
            names *= len(self._pending[names[0]])  # a whole list
        for name in names:
            if not self._pending[name] and not (self._rejected_name and name in self._answers):
                self._report_unexpected_prompt(name)
                return False
        texts = [self._take_answer(name, role) for name in names]
        self._step_start = self._step_start or len(run.turns)
        if len(texts) == 1 and (match := CONCEPT_PATTERN.fullmatch(texts[0])) and self._words.words(match[1]):
            case_run.mark_prompt()
            self._type_option(names[0], match[1])
        else:
            key = self._get_prompt_key()
            separator = self._decisions.choose(("format", key), (" ", ",")) if role.is_line else ""
            case_run.send_input([separator.join(map(self._spell_concept, texts))])
        case_run.rejection_indexes += [len(run.turns) - 1] * bool(self._rejected_name)
        return True

    def _spell_concept(self, text: str) -> str:
        match = CONCEPT_PATTERN.fullmatch(text)
        return next(iter(self._words.words(match[1])), text) if match else text

    def _take_answer(self, name: str, role: Role) -> str:
        # After an invalid answer it may start over, and so ask again for what it already has.
        text = self._pending[name].popleft() if self._pending[name] else self._answers[name][-1]
        if self._rejected_name not in ("", name):
            self._names_since_rejection.add(name)
        if len(self._pending[name]) >= len(self._answers[name]):
            self._rejected_name = name
        elif name == self._rejected_name:
            self._rejected_name = ""
        if name not in self._answered and not self._find_names(prompt_of(self._run.last.text)):
            self._case_run.guessed_names += (name,)
        self._answered.setdefault(name, role)
        return text

    def _report_unexpected_prompt(self, name: str) -> None:
        if name in self._answers:
            reason = f"It asks again after `{self._answers[name][-1]}`, which is a good answer."
        else:
            reason = f"It asks for the {name.replace('_', ' ')} too early."
        self._case_run.mismatch = Mismatch(reason, depends_on_wording=True)
        role = self._answered.get(name)
        option = CONCEPT_PATTERN.fullmatch("".join(self._answers.get(name, ())[-1:]))
        if role and not role.is_named and self._role.is_named:
            self._case_run.doubt = "But the grader may have typed that answer at the wrong question."
        elif option and option[0] != QUIT and not self._words.has(self._run.text, option[1]):
            self._case_run.doubt = "But the grader could not tell how this program offers that option."

    def _finish_run(self) -> bool:
        """Answer what may stand before the result. Return False if an answer was evidently misunderstood."""
        run, case, case_run = self._run, self._case, self._case_run
        last_answers = [answers[-1] for answers in case.dialogue[-1].answers.values()]
        if run.waiting and QUIT in last_answers and is_same_question(run.turns[-2], run.last):
            is_offered = re.search(r"(?i)quit|exit", prompt_of(run.last.text)) and run.last.sent
            reason = f"It asks again after `{run.last.sent}`, which should quit."
            case_run.mismatch = Mismatch(reason, verdict="fail" if is_offered else "review")
            return False
        for _ in range(MAX_FILLER_COUNT):
            if not run.waiting:
                break
            prompt, kind, key = get_prompt_line(run.last.text), self._explorer.dialect.kind(run), self._get_prompt_key()
            role = self._decisions.list_chosen("role").get(key)
            names: Sequence[str] = () if kind in ("whether", "pause") else self._find_names(prompt)[:1]
            names = sorted(role.names) if role is not None else names
            is_repeated = any(is_same_question(run.turns[index], run.last) for index in case_run.prompt_indexes)
            is_bare = not prompt_of(run.last.text.rpartition("\n")[2])
            if names and names[0] in self._names_since_rejection:
                self._names_since_rejection.remove(names[0])
                run.send(self._answers[names[0]][-1])
            elif case.steps and kind != "pause" and (not case.expect or (is_repeated and kind != "menu")):
                case_run.prompt_indexes.add(len(run.turns) - 1)
                break
            elif names and kind != "menu":
                return role is not None or all(each.is_named for each in self._answered.values())
            elif kind in ("whether", "menu"):
                run.send(list_decision_answers(self._explorer, run, go_on=False)[0].text)
            elif kind == "pause" or (is_bare and kind != "name"):
                run.send("")
            elif kind != "name" and self._words.has(run.last.text, "complaint"):
                break
            elif kind != "name" and case.expectations:
                case_run.doubt = f"It also asks `{prompt}`, to which the spec has no answer."
                break
            else:  # an invalid answer may cause a crash only further on
                self._decisions.choose_once(("role", key), lambda: [FILLER])
                run.send(list_fillers(self._explorer, run)[0].text)
            if run.ending and run.ending.cause == "ValueError":
                case_run.doubt = f"The spec has no answer for `{prompt}`, so the grader guessed."
        return True
