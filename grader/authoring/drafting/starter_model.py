"""Writes a starter rules model for a solution that is a game."""

from collections.abc import Iterator, Sequence
from keyword import iskeyword
from string import ascii_lowercase

from grader.authoring.drafting.naming import collect_words, extract_content_words, name_fields
from grader.authoring.drafting.prompts import Prompt, PromptTable, get_prompt_key
from grader.authoring.drafting.samples import Sample
from grader.authoring.drafting.templates import format_title, render_header
from grader.dialogue import numbers_in
from grader.runner import Draw

MAX_LISTED_OPTION_COUNT = 12
TURN_COUNT = 4

CRITERIA = """
criteria:  # the model names one in each call
"""
MOVES_CRITERION = """\
  moves:
    title: It asks for each move, and takes it
"""
CHANCE_CRITERION = """\
  chance:
    title: It picks by chance
"""

MODEL = '''\
"""The rules of {title}, in the order of the handout. So far they check only that the game can be played."""

from grader.rules import Game

MAX_TURN_COUNT = {turn_count}


def play_game(game: Game) -> None:
{setup}    for _ in range(MAX_TURN_COUNT):
{turn}        # Work out here what the rules make of this turn, and state what must be shown. For example:
        #   game.expect_value("score", score, criterion="score")
        #   game.expect_label("result", "won", criterion="result")
        # Add each criterion to {problem}.yaml, and each name and label to its `words`.
        if game.has_ended():
            return
'''


def is_game(samples: Sequence[Sample], prompts: PromptTable) -> bool:
    """Whether the solution uses chance, or takes turns until somebody wins."""
    if any(not draw.own_seed for sample in samples for draw in sample.case_run.run.draws):
        return True
    is_waiting = any(sample.case_run.run.waiting or len(sample.steps) > 2 for sample in samples)
    return is_waiting and any(prompts.words.has(text, "win") for text in prompts.literals)


def generate_model_files(problem_id: str, sample: Sample, prompts: PromptTable) -> Iterator[dict[str, str]]:
    """Yield a spec and its model: first with the solution's first draw and several turns, then with less."""
    run = sample.case_run.run
    # One input site may word its prompt differently for each player.
    by_site = {turn.input_site: prompts.get(get_prompt_key(turn)) for turn in run.turns if turn.input_site}
    asked = [prompt for prompt in by_site.values() if prompt and not prompt.is_incidental]
    concepts = name_fields([" ".join(extract_content_words(each.subject)[::-1]) for each in asked], "move")
    words = collect_words([*concepts, *(option for prompt in asked for option in prompt.options.values())])
    words = {name: phrases or (name.replace("_", " "),) for name, phrases in words.items()}
    inputs = [(concept.name, prompt) for concept, prompt in zip(concepts, asked, strict=True)]
    draw = next((draw for draw in run.draws if not draw.own_seed), None)
    for has_draw, turn_count in ((True, TURN_COUNT), (False, TURN_COUNT), (False, 1), (True, 0)):
        if (draw or not has_draw) and (inputs or not turn_count):
            setup = [_format_input(name, _format_options(prompt)) for name, prompt in inputs[:-1] if turn_count]
            if draw:
                setup.append(f"{'# ' * (not has_draw)}secret = {_format_draw(draw, asked)}")
            turn_setup, turn = _format_turn(*inputs[-1]) if turn_count else ([], [])
            model = MODEL.format(
                title=format_title(problem_id),
                problem=problem_id,
                turn_count=turn_count or 1,
                setup="".join(f"    {line}\n" for line in (*setup, *turn_setup)),
                turn="".join(f"        {line}\n" for line in turn),
            )
            criteria = CRITERIA + MOVES_CRITERION * bool(turn_count) + CHANCE_CRITERION * has_draw
            spec = render_header(problem_id, words, f"referee: {problem_id}.py\n") + criteria
            yield {f"{problem_id}.yaml": spec, f"{problem_id}.py": model}


def _format_turn(name: str, prompt: Prompt) -> tuple[list[str], list[str]]:
    """Return the statements before the loop and inside it. A game may refuse a repeated letter or number."""
    if prompt.options:
        return [], [_format_input(name, _format_options(prompt))]
    statement = _format_input(name, "unused")
    return [f"unused = list({_format_options(prompt)})"], [statement, f"unused.remove({statement.split()[0]})"]


def _format_input(name: str, options: str) -> str:
    variable = name if name.isidentifier() and name not in ("game", "unused") and not iskeyword(name) else "move"
    return f'{variable} = game.ask_input("{name}", {options}, criterion="moves")'


def _format_options(prompt: Prompt) -> str:
    if prompt.options:
        return _format_list([option.name for option in prompt.options.values()])
    if not prompt.is_numeric:
        return f'"{ascii_lowercase}"' if len(prompt.values[0]) == 1 else _format_list(prompt.values)
    bounds = [int(number.value) for number in numbers_in(prompt.text)][-2:]
    if len(bounds) == 2 and bounds[0] < bounds[1]:
        return f"range({bounds[0]}, {bounds[1] + 1})"
    return "range(1, 10)"


def _format_list(items: Sequence[str]) -> str:
    return str([*items[:MAX_LISTED_OPTION_COUNT]]).replace("'", '"')


def _format_draw(draw: Draw, prompts: Sequence[Prompt]) -> str:
    if same := [each for each in prompts if draw.value in each.options and draw.size == len(each.options)]:
        domain = _format_options(same[0])
    elif draw.low is not None:
        domain = f"range({draw.low}, {draw.low + draw.size})"
    else:
        domain = "str" if draw.value.isalpha() else "int"
    return f'game.draw_value("secret", {domain}, criterion="chance")'
