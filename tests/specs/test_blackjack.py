"""A correct game passes with any deck, display or dialogue, and a fault fails only its own criteria."""

from pathlib import Path

import pytest

from grader.judging import judge_program
from grader.referee import Program
from grader.runner import Host
from grader.spec import get_bundled_specs_directory, load_problem

pytestmark = pytest.mark.slow

PROBLEM = load_problem(get_bundled_specs_directory() / "module4b" / "blackjack.yaml")
GAME = (Path(__file__).parent / "programs" / "blackjack" / "parts.py").read_text()
LAST_LINE = "main()\n"

# Each test combines the entries at one index of these three tables.
DECKS = {
    "dealt from the front": "def take(): return deck.pop(0)",
    "a card is burnt": "def mix(): random.shuffle(deck); deck.pop()",
    "shuffled before each card": "def take(): random.shuffle(deck); return deck.pop()",
    "the top of a full deck": """def mix(): pass
def take(): random.shuffle(deck); return deck[0]""",
    "six decks": "def mix(): deck.extend(deck * 5); random.shuffle(deck)",
    "choice with removal": "def take(): card = random.choice(deck); deck.remove(card); return card",
    "a scaled fraction": """def mix(): pass
def take(): return deck.pop(int(random.random() * len(deck)))""",
    "drawn until unused": """
def mix(): pass
def take():
    while (card := (RANKS[random.randint(0, 12)], SUITS[random.randint(0, 3)])) not in deck: pass
    deck.remove(card)
    return card""",
    "swapped with any": """
def mix():
    for i in range(52):
        j = random.randrange(52)
        deck[i], deck[j] = deck[j], deck[i]""",
    "swapped downwards": """
def mix():
    for i in range(51, 0, -1):
        j = int(random.random() * (i + 1))
        deck[i], deck[j] = deck[j], deck[i]""",
    "its own seed": "random.seed(7)",
    "dealt in turn": "def deal(): a, b, c, d = [take() for _ in range(4)]; return [b, d], [c, a]",
}
DISPLAYS = {
    "initials": "def name(card): return card[0] + card[1][0]",
    "pictures": """
def spell(hand):
    rows = ['+-----+', '|{0:<5}|', '|  *  |', '|{0:>5}|', '+-----+']
    return ''.join('\\n' + ' '.join(row.format(rank) for rank, _ in hand) for row in rows) + '\\n'""",
    "bare values": "def spell(hand): return str([total([card]) for card in hand])",
    "captions below": """
def show(who, hand, score): print(spell(hand)); print(f'^ {who}', f'({score})' if score else '')""",
    "only the new card": """
def show_hit(hand): print('The dealer hands over a', hand[-1][0], '- that makes', total(hand))""",
    "side by side": """
def show(who, hand, score): print(f'{who}: {" ".join(r + s[0] for r, s in hand)} ({score or "?"})', end=' | ')""",
    "spelled ranks": """
WORDS = 'ace two three four five six seven eight nine ten jack queen king'.split()
def spell(hand): return ' and '.join('a ' + WORDS[RANKS.index(rank)] for rank, _ in hand)""",
    "a table": """
def deal():
    deal.hands = [take(), take()], [take(), take()]
    return deal.hands
def table(ours, theirs, score):
    row = lambda hand: ' '.join(rank for rank, _ in hand)
    print(f'      {"YOU":24}DEALER\\ncards {row(ours):24}{row(theirs)}\\nscore {total(ours):<24}{score}')
def show(who, hand, score): table(hand, deal.hands[1][:1], '??')
def show_up(hand): pass
def show_dealer(hand): table(deal.hands[0], hand, total(hand))""",
    "numbered faces": "def name(card): return f'{RANKS.index(card[0]) + 1} of {card[1]}'",
    "first person": """DEALER = 'My hand'
SAYS = {1: 'You beat me!', -1: 'I win.', 0: 'A draw.'}""",
    "a misleading banner": """
print('You win with an Ace and a King (21)! The dealer wins if you bust with 10, 9 and 5. A tie pays 0 chips.')""",
    "raw dicts": "def spell(hand): return str([{'suit': s, 'rank': r, 'value': total([(r, s)])} for r, s in hand])",
}
DIALOGUES = {
    "a numbered menu": "def hits(): return input('1) Stand\\n2) Hit\\nYour choice: ') == '2'",
    "asks whether to stand": "def hits(): return input('Do you want to stay? (Y/N) ') == 'N'",
    "a short question": "def hits(): return input('hit? y/n ') == 'y'",
    "pauses": "def dealer_plays(hand): input('Press Enter to see the other card')",
    "side offers": """
def deal():
    hands = [take(), take()], [take(), take()]
    if hands[0][0][0] == hands[0][1][0] and input('Split your pair? (y/n) ') != 'n': raise SystemExit
    return hands""",
    "chips only on leaving": """
held = []
def show_chips(chips): held.append(chips)
def again(): return input('Again? (y/n) ') == 'y' or print('You leave with', held[-1], 'chips')""",
    "cuts a wager down": "def ask_wager(chips): return min(chips, int(input('Your bet: ')))",
    "no word for a wager": """
def ask_wager(chips):
    while (n := int(input('How many? '))) > chips: pass
    return n""",
    "a name and a menu": """
PLAYER = input('What is your name? ') + "'s cards"
while input('1. Rules\\n2. Play\\n3. Quit\\n> ') != '2': print('Get 21.')""",
    "chips never shown": "def show_chips(chips): pass",
    "two questions": """
def hits():
    while True:
        if input('Hit? (y/n) ') == 'y': return True
        if input('Stand? (y/n) ') == 'y': return False""",
    "a bet after the deal, and no question between rounds": """
def main():
    chips = 10
    while chips > 0:
        fill(); mix()
        player, dealer = deal()
        show(PLAYER, player, total(player)); show_up(dealer)
        while (bet := input(f'You have {chips} chips. Bet, or q to quit: ')) != 'q' and int(bet) > chips: pass
        if bet == 'q': return
        if 21 not in (total(player), total(dealer)):
            while total(player) <= 21 and hits(): player.append(take()); show_hit(player)
        show_dealer(dealer)
        result = -1 if total(player) > 21 else (total(player) > total(dealer)) - (total(player) < total(dealer))
        print(SAYS[result])
        chips += winnings(int(bet)) if result > 0 else int(bet) * result""",
}
FAULTS = {
    "checks a wager once": (
        "def ask_wager(chips): n = int(input('Bet: ')); return n if n <= chips else int(input('Too much! Again: '))",
        ["wager"],
    ),
    "checks against ten": (
        """def ask_wager(chips):
    while (bet := int(input('Bet: '))) > 10: pass
    return bet""",
        ["wager"],
    ),
    "a hidden dealer draws": (
        """def dealer_plays(hand):
    while total(hand) < 17: hand.append(take())
def show_dealer(hand): pass""",
        ["no_draw", "showdown"],
    ),
    "a minimum wager": (
        """
CHIPS = 200
def ask_wager(chips):
    while not 25 <= (n := int(input('Bet (min 25): '))) <= chips: pass
    return n""",
        ["wager"],
    ),
    "has no aces": ("def fill(): deck[:] = [(r, s) for s in SUITS for r in RANKS[1:]]", ["naturals", "values"]),
    "shows no dealer card": ("def show_up(hand): pass", ["deal"]),
    "only the last hit counts": (
        """whole = total
def total(hand): return whole(hand[:2] + hand[2:][-1:])""",
        ["hit"],
    ),
    "two aces bust on the deal": (
        """
def show_up(hand):
    show(DEALER, hand[:1], 0)
    if [rank for rank, _ in deal.hands[0]] == ['A', 'A']: print('Bust!'); raise SystemExit
def deal():
    deal.hands = [take(), take()], [take(), take()]
    return deal.hands""",
        ["values"],
    ),
}


def judge_game(directory, *changes):
    """Return the criteria that the game does not pass with `changes`, by id, and the number of runs."""
    (directory / "game.py").write_text("\n".join([GAME.removesuffix(LAST_LINE), *changes, LAST_LINE]))
    with Host(directory) as host:
        program = Program(host, "game.py", PROBLEM)
        criteria = judge_program(program).criteria
    return {criterion.id: criterion for criterion in criteria if criterion.verdict != "pass"}, len(program.runs)


def test_correct_game_passes_within_40_runs(tmp_path):
    faults, run_count = judge_game(tmp_path)

    assert faults == {}
    assert run_count <= 40


@pytest.mark.parametrize(("deck", "display", "dialogue"), list(zip(DECKS, DISPLAYS, DIALOGUES, strict=True)))
def test_variation_changes_no_verdict(tmp_path, deck, display, dialogue):
    faults, _ = judge_game(tmp_path, DECKS[deck], DISPLAYS[display], DIALOGUES[dialogue])

    assert {name: fault.reason for name, fault in faults.items()} == {}


@pytest.mark.parametrize("name", FAULTS)
def test_fault_fails_only_its_criteria(tmp_path, name):
    change, expected = FAULTS[name]
    faults, _ = judge_game(tmp_path, change)

    assert {name: fault.verdict for name, fault in faults.items()} == dict.fromkeys(expected, "fail")


def test_unsteerable_deck_is_read_from_the_screen(tmp_path):
    shuffle = "def mix():\n    for _ in range(2): deck.sort(key=lambda card: random.getrandbits(40))"
    faults, _ = judge_game(tmp_path, shuffle, "def winnings(bet): return bet")

    assert [name for name, fault in faults.items() if fault.verdict == "fail"] == ["payout"]
