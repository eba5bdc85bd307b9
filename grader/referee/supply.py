"""Supplies an input file to a program: by argument, at a prompt, under a fixed name, or as typed lines."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from grader.dialogue import Dialect, find_string_literals, get_prompt_line, parse_options, prompt_of
from grader.referee.finding import Finding
from grader.referee.program import Program
from grader.referee.search import Choices, get_prompt_key, search_choices
from grader.runner import Run

_TYPE_LINES = "\0type the file's lines"
_END_INPUT = "\0end the input"
_MAX_ATTEMPT_COUNT = 24
_MAX_NAME_COUNT = 6
_MAX_ANSWER_COUNT = 200
_FILE_NAME = re.compile(r"(?:\w[\w -]*/)*\w[\w -]*\.(?:txt|csv|dat|in|text|data)", re.IGNORECASE)
# Only Python runs report opened files. Other languages' file names come from the source or an error message.
_OPENED = re.compile(
    r"""(?:fopen|\.open|ifstream \w+|File|FileReader|FileInputStream|Paths\.get|Path\.of|readFile\w*"""
    r"""|createReadStream)\s*\(\s*["'](\w[\w ./-]*)["']\s*[,)]"""
)
_NOT_FOUND = re.compile(r"(?:FileNotFoundException: |NoSuchFileException: |ENOENT.*, open ')(\w[\w./-]*)")


def reads_arguments(source: str) -> bool:
    """Return whether `source` appears to read command-line arguments."""
    main = re.search(r"\bmain\s*\([^)]*?\b(?:char|String)\b[^\w)]*(\w+)", source)
    if main:  # C, C++ or Java
        return bool(re.search(rf"\b{main[1]}\s*[\[.)]", source[main.end() :].partition(")")[2]))
    return bool(re.search(r"\b(?:argv|argparse|fileinput)\b", source))


def drop_unopened_files(program: Program, finding: Finding) -> Finding:
    """Remove the files that the program never opened from the evidence of `finding`, if its runs report them."""
    transcript = finding.evidence and finding.evidence.transcript
    if not (finding.evidence and transcript and program.language.callable):
        return finding
    runs = [run for run in program.runs if run.launch == transcript.launch]
    opened = {name for run in runs for turn in run.turns for name in turn.opened}
    launch = replace(
        transcript.launch, files={name: t for name, t in transcript.launch.files.items() if name in opened}
    )
    return replace(finding, evidence=replace(finding.evidence, transcript=replace(transcript, launch=launch)))


class Supplier:
    """Searches for the method by which `program` takes the file `name`.

    `spares` are valid contents for any other file that it opens, as when one script runs two parts of an exercise.
    """

    def __init__(self, program: Program, name: str = "input.txt", spares: Sequence[str] = ()) -> None:
        self.program = program
        self.name = name
        self._results: dict[tuple[Choices, str], Run] = {}
        self.spares = {f"spare{number}_{name}": text for number, text in enumerate(spares, 1)}
        # Files that it may open without a prompt: those named in the source, then those that runs try to open.
        names = [text for text in find_string_literals(program.source) if _FILE_NAME.fullmatch(text.removeprefix("./"))]
        names += [] if program.language.callable else _OPENED.findall(program.source)
        self.fixed_names = list(dict.fromkeys(names))[:_MAX_NAME_COUNT]

    def generate_attempts(self) -> Iterator[Choices]:
        """Yield attempts, most likely first. Pass each to `start_run` before requesting the next."""
        return search_choices(_MAX_ATTEMPT_COUNT)

    def start_run(self, choices: Choices, content: str) -> Run:
        """Return an open run that received `content` according to `choices`, with its prompts answered."""
        if not choices.pick_option("final line break", lambda: (True, False)):
            content = content.removesuffix("\n")
        args = choices.pick_option("arguments", self._list_arguments)
        while True:
            files = self._build_files(choices, content)
            run = self.program.start(args=args, files=files)
            is_typed = self._answer_prompts(run, choices, content)
            missing_names = _NOT_FOUND.findall(f"{run.last.text[-2000:]} {run.ending.message if run.ending else ''}")
            unknown = {name for turn in run.turns for name in turn.opened}.union(missing_names) - {
                *files,
                *self.fixed_names,
            }
            # Content typed at a file name prompt must not be recorded as file names.
            if is_typed or not unknown or len(self.fixed_names) >= 2 * _MAX_NAME_COUNT:
                return run
            self.fixed_names += sorted(unknown)
            run.close()

    def get_finished_run(self, choices: Choices, content: str) -> Run:
        """Return the closed result of `start_run`, cached by `choices` and `content`."""
        if (choices, content) not in self._results:
            with self.start_run(choices, content) as run:
                self._results[choices, content] = run
        return self._results[choices, content]

    def _list_arguments(self) -> list[tuple[str, ...]]:
        if not reads_arguments(self.program.source):
            return [()]
        literals = find_string_literals(self.program.source)
        flags = [text for text in literals if re.fullmatch(r"--?[a-z][\w-]*", text)][:4]
        spares = [pair for spare in self.spares for pair in ((self.name, spare), (spare, self.name))]
        flagged = [pair for flag in flags for pair in ((flag, self.name), (self.name, flag))]
        return [(self.name,), (), *flagged, *spares]

    def _build_files(self, choices: Choices, content: str) -> dict[str, str]:
        """Return the files to create: `content` under every name that the program may open, or under one of them."""
        files = {self.name: content, **self.spares}
        names = self.fixed_names
        has_several = len(names) > 1
        only_name = choices.pick_option(("ours", len(names)), lambda: [None, *names]) if has_several else None
        if only_name is None:
            return files | dict.fromkeys(names, content)
        spare = choices.pick_option("the others", lambda: [None, *self.spares.values()])
        return files | (dict.fromkeys(names, spare) if spare else {}) | {only_name: content}

    def _answer_prompts(self, run: Run, choices: Choices, content: str) -> bool:
        """Answer the prompts of `run`. Return whether `content` itself was typed."""
        asked, is_typed = set(), False
        for _ in range(_MAX_ANSWER_COUNT):
            if not run.waiting or (question := get_prompt_key(run)) in asked:
                break
            answer = choices.pick_option(question, lambda: self._list_answers(run))
            if answer or self._dialect.kind(run) != "pause":
                asked.add(question)
            if answer != _TYPE_LINES:
                run.send(answer)
                continue
            is_typed = True
            for line in content.splitlines():
                if run.waiting:
                    asked.add(get_prompt_key(run))
                    run.send(line)
            if (
                run.waiting
                and (last := choices.pick_option("after the lines", lambda: self._list_terminators(run))) != _END_INPUT
            ):
                run.send(last)
            elif run.waiting:
                run.end_input()
        return is_typed

    def _list_answers(self, run: Run) -> list[str]:
        words, prompt = self.program.words, prompt_of(run.last.text)
        names = [self.name, *self.spares]
        stem, dot, suffix = self.name.rpartition(".")
        if not self.program.language.callable and dot + suffix in find_string_literals(self.program.source):
            names.insert(0, stem)  # it adds the suffix itself
        keys = [option.key for option in parse_options(prompt, words)][:4]
        kind = self._dialect.kind(run)
        asks_for_file = words.has(get_prompt_line(prompt), "file") and kind != "whether"
        if kind == "pause" and not asks_for_file:
            return ["", _TYPE_LINES]
        default_answers = [answer.text for answer in self._dialect.list_default_answers(run)[:2]] if kind else []
        if asks_for_file or (kind in (None, "name") and len(keys) < 2):
            return list(dict.fromkeys([names[0], _TYPE_LINES, *keys, *names[1:], "", *default_answers]))
        return list(dict.fromkeys([*keys, *default_answers, _TYPE_LINES, *names]))

    def _list_terminators(self, run: Run) -> list[str]:
        quits = self._dialect.list_concept_answers(run, "quit")
        offered, others = ([answer.text for answer in quits if answer.offered is flag] for flag in (True, False))
        return [*offered[:2], _END_INPUT, "", *others[:2]]

    @cached_property
    def _dialect(self) -> Dialect:
        return Dialect(self.program.words, self.program.source)
