"""AST rewrites of a Python program that must not change any verdict."""

import ast
import re

from grader.intake.programs import find_programs

SYNONYMS = [
    ("play again", "play another round", "keep playing", "go again"),
    ("enter a number", "type a number", "please give me a value", "next number"),
    ("enter your", "type your", "please enter your"),
    ("you win", "you won", "you are the winner"),
    ("you lose", "you lost"),
    ("wins", "won", "has won"),
    ("a tie", "a draw"),
    ("chose", "picked", "went with", "plays"),
    ("do you want to", "would you like to"),
    ("average", "mean"),
    ("wager", "bet"),
    ("chips", "tokens", "coins"),
    ("your hand", "your cards"),
    ("the target was", "the secret number was", "the target is"),
    ("final score", "grand totals", "final result"),
    ("your guess", "take a guess", "guess the number"),
    ("file", "text file"),
]
BANNERS = [
    "=== Assignment 3, version 2.50, 14/10/2029 ===\nBy student 100 of class 7B. Average run time: 12.75 seconds.",
    "Will you win, or will the computer win? A tie is possible too!\nHall of fame: 21 wins, 10 losses, 3 draws.",
    "Winners never quit, and quitters never win!\nOver 1000 players lost to this program in 2029. Stop at nothing.",
    "#" * 10 + "\n" + "# @ HOME #\n" + "#" * 10 + "\nNo error is too wrong to fix: 1, 2, 3, go!",
]
PROBLEM_BANNERS = {
    "fizzbuzz": "Fizz for 3, Buzz for 5 and FizzBuzz for 15, like this: 1, 2, Fizz, 4, Buzz",
    "rps": "Rock beats scissors, paper beats rock, scissors beat paper.\nYou win: 1 point. You lose: 0. Tie: 0.",
    "grid": "An empty level, 10 x 10, with @ at 0,0:\n@---------\n" + "----------\n" * 9,
    "really_mean_it": "For example, the average of 3, 6 and 12 is 7.00. Even 0, -1 and 999 are numbers.",
    "moving_target": "Example: the target is 50 and the guesses are 20 and 60, so the closer player wins 20 points.",
    "blackjack": "Get 21 to win! Jack, Queen and King are 10, an Ace is 1 or 11. Bust and the dealer wins.",
}
# {0} and {1} are the call's arguments. `random` is imported as `rng_module`, since a program may shadow it.
EQUIVALENT_DRAWS = {
    ("choice", 1): [
        "({0})[rng_module.randrange(len({0}))]",
        "({0})[rng_module.randint(1, len({0})) - 1]",
        "({0})[int(rng_module.random() * len({0}))]",
        "rng_module.sample({0}, 1)[0]",
        "rng_module.choices({0})[0]",
        "secrets.choice({0})",
    ],
    ("randint", 2): [
        "rng_module.randrange({0}, ({1}) + 1)",
        "rng_module.choice(range({0}, ({1}) + 1))",
        "({0}) + rng_module.randrange(({1}) - ({0}) + 1)",
        "({0}) + int(rng_module.random() * (({1}) - ({0}) + 1))",
        "({0}) + secrets.randbelow(({1}) - ({0}) + 1)",
    ],
    ("randrange", 2): ["rng_module.randint({0}, ({1}) - 1)", "rng_module.choice(range({0}, {1}))"],
    ("randrange", 1): ["rng_module.randint(1, {0}) - 1", "int(rng_module.random() * ({0}))"],
    ("shuffle", 1): [
        "({0}).sort(key=lambda _: rng_module.random())",
        "({0}).__setitem__(slice(None), rng_module.sample({0}, len({0})))",
        "rng_module.SystemRandom().shuffle({0})",
    ],
}


def replace_synonyms(tree, problem, rng):
    choices = {phrase: rng.choice(group) for group in SYNONYMS for phrase in group[:1]}
    # Not inside a format field or a file's name.
    phrases = re.compile(rf"(?<![\w{{./'\"])({'|'.join(choices)})(?![\w}}'\"]|\.\w)", re.IGNORECASE)

    def get_synonym(match):
        text = choices[match[0].lower()]
        return text.capitalize() if match[0][0].isupper() else text

    for call in find_calls(tree, "print", "input"):
        for text in (text for argument in call.args for text in find_shown_literals(argument)):
            text.value = phrases.sub(get_synonym, text.value)


def move_prompts(tree, problem, rng):
    """Print each prompt on its own line, above a bare cursor."""
    cursor = rng.choice(["", "> ", ">>> "])
    for call in find_calls(tree, "input"):
        if call.args:
            call.args = [build_expression("print({0}) or " + repr(cursor), *call.args)]


def change_case(tree, problem, rng):
    wrap_arguments(find_calls(tree, "print"), f"str({{0}}).{rng.choice(['upper', 'title'])}()")


def add_colour(tree, problem, rng):
    code = rng.choice(["31", "1;32", "38;5;208"])
    wrap_arguments(find_calls(tree, "print", "input"), rf"'\033[{code}m' + str({{0}}) + '\033[0m'")


def add_sleeps(tree, problem, rng):
    wrap_arguments(find_calls(tree, "print", "input"), f"clock.sleep({rng.choice([0.5, 4])}) or ({{0}})")
    prepend_code(tree, "import time as clock")


def swap_draws(tree, problem, rng):
    if find_calls(tree, "seed"):
        return  # other calls would give different draws from the program's own seed
    swapped = False
    for call in find_calls(tree, "choice", "randint", "randrange", "shuffle"):
        is_method = isinstance(call.func, ast.Attribute) and not is_random(tree, ast.unparse(call.func.value))
        is_own = isinstance(call.func, ast.Name) and not is_random(tree, call.func.id)
        templates = EQUIVALENT_DRAWS.get((get_callee_name(call), len(call.args)))
        if templates and not (is_method or is_own):
            draw = build_expression(rng.choice(templates), *call.args)
            call.func, call.args, swapped = build_expression("lambda drawn: drawn"), [draw], True
    if swapped:
        prepend_code(tree, "import random as rng_module, secrets")


def add_banner(tree, problem, rng):
    prepend_code(tree, f"print({rng.choice([rng.choice(BANNERS), PROBLEM_BANNERS[problem]])!r})")


def add_greeting(tree, problem, rng):
    """Prepend a name prompt, or a pause if names are part of `problem`."""
    if problem == "grid" and not find_calls(tree, "open"):
        return  # its move file is its standard input
    question = rng.choice(["What is your name? ", "Name: ", "Hi! Who's there? Please enter your name\n"])
    greeting = f"print('Hello, ' + input({question!r}) + '!')"
    prepend_code(tree, "input('Press Enter to begin...')" if problem == "moving_target" else greeting)


OPENINGS = [add_greeting, add_banner]
REWRITES = [replace_synonyms, change_case, add_colour, add_sleeps, move_prompts, swap_draws, *OPENINGS]


def rewrite_files(files, problem, rewrites, rng):
    """Return `files` with `rewrites` applied. A file with a syntax error is unchanged."""
    changed = dict(files)
    for source in find_programs(files):
        try:
            tree = ast.parse(files[source.path])
        except SyntaxError:
            continue
        for rewrite in sorted(rewrites, key=REWRITES.index):
            if not (source.is_helper and rewrite in OPENINGS):
                rewrite(tree, problem, rng)
        changed[source.path] = ast.unparse(tree).encode()
    return changed


def get_callee_name(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def find_calls(tree, *names):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call) and get_callee_name(node) in names]


def is_random(tree, name):
    """Whether the name is the `random` module, or was imported from it."""
    for node in ast.walk(tree):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            if "random" in (alias.name, getattr(node, "module", "")) and (alias.asname or alias.name) in (name, "*"):
                return True
    return False


def find_shown_literals(node):
    """Yield the literals in `node` that are only printed, never compared or looked up."""
    match node:
        case ast.Constant(value=str()):
            yield node
        case ast.JoinedStr(values=parts):
            yield from (part for part in parts if isinstance(part, ast.Constant))
        case ast.BinOp(left=one, right=other) | ast.IfExp(body=one, orelse=other):
            yield from (*find_shown_literals(one), *find_shown_literals(other))


def build_expression(template, *arguments):
    return ast.parse(template.format(*map(ast.unparse, arguments)), mode="eval").body


def wrap_arguments(calls, template):
    for call in calls:
        call.args = [each if isinstance(each, ast.Starred) else build_expression(template, each) for each in call.args]


def prepend_code(tree, code):
    futures = [index + 1 for index, node in enumerate(tree.body) if getattr(node, "module", "") == "__future__"]
    start = max(futures, default=0)
    tree.body[start:start] = ast.parse(code).body
