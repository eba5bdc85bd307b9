"""BlackJack against a dealer who keeps to two cards. Each run plays one scripted round, and then tests the chips."""

from itertools import permutations
from typing import NamedTuple

from grader.rules import Cards, Game, Total

RANKS = ("ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king")
POINTS = {rank: min(number, 10) for number, rank in enumerate(RANKS, 1)}
CHIPS = 10
OTHER_CHIPS = (100, 1000, 500, 200, 5000, 10000)
OUTCOMES = ("win", "lose", "tie", "beat", "player_wins", "opponent_wins")  # concepts in the shared vocabulary
LARGER_WAGERS = (25, 100)  # for a table with a minimum
# Who gets each card of the deal: the player, or the dealer face up or down. The dealer's others come after the stand.
DEALS = (*dict.fromkeys(map("".join, permutations("ppud"))), "ppu", "pup", "upp", "pp", "pu", "up", "-ppud", "-pupd")


class Script(NamedTuple):
    player: str  # two cards, and then one for each hit
    dealer: str  # face up, face down, and then those that a casino's dealer would draw
    wager: float = 0.3  # as a share of the chips
    ace: int = 11  # the answer, if the program asks


SCRIPTS = (
    Script("9 10", "2 4 7 5"),
    Script("10 8", "9 7 4", wager=0.7),
    Script("5 7", "8 6 10"),
    Script("10 9", "8 10", wager=0.4),
    Script("8 6", "10 9", wager=1),
    Script("9 10", "9 8", wager=1.1),
    Script("2 3 4 6 5", "10 8", wager=0.5),
    Script("7 5 9", "8 10"),
    Script("10 4 8", "9 8", wager=1),
    Script("9 5 8", "10 6 6"),
    Script("9 4 5 7", "10 6 10"),
    Script("king queen", "10 9"),
    Script("4 5 jack", "queen king"),
    Script("ace 8", "9 9"),
    Script("3 5 ace", "10 8"),
    Script("10 8 ace", "9 9", ace=1),
    Script("ace 4 10 4", "9 9", ace=1),
    Script("ace 8 10 7", "9 8", ace=1),
    Script("ace ace", "10 7", ace=1),
    Script("ace ace 10 7", "10 8", ace=1),
    Script("ace 9 ace ace 7", "10 8", ace=1),
    Script("10 8", "8 ace"),
    Script("9 8", "ace 5 10 4"),
    Script("10 8", "ace ace 5"),
    Script("ace king", "9 8"),
    Script("10 9", "ace queen"),
    Script("9 7", "10 ace"),
    Script("10 ace", "ace 10"),
)


def count_points(hand: list[str]) -> int:
    low = sum(POINTS[rank] for rank in hand)
    return low + 10 if "ace" in hand and low <= 11 else low


def is_outcome_shown(game: Game) -> bool:
    return any(game.is_shown("outcome", concept) for concept in OUTCOMES)


class Round:
    def __init__(self, game: Game, script: Script) -> None:
        self.game, self.script, self.seats = game, script, game.choose_variant("deal", DEALS)
        player, dealer = script.player.split(), script.dealer.split()
        piles = {"p": player, "u": dealer, "d": [dealer.pop(1)] if "d" in self.seats else [], "-": ["2"]}
        game.plan_cards("deck", [*(piles[seat].pop(0) for seat in self.seats), *player, *dealer])
        self.player, self.dealer, self.dealt = list[str](), list[str](), set[int]()
        self.is_ace_asked = self.is_total_shown = False
        self.dealer_draws = game.choose_variant("dealer_draws", (False, True))
        self.asks_ace = game.remember_value("asks_ace", None)

    def list_undealt(self) -> dict[int, str]:
        cards = self.game.draw_cards("deck", RANKS, criterion="deal")
        return {index: rank for index, rank in enumerate(cards) if index not in self.dealt}

    def take_cards(self, hand: list[str], indexes: list[int]) -> None:
        hand += [rank for index, rank in self.list_undealt().items() if index in indexes]
        self.dealt.update(indexes)
        self.game.describe_state({"player's hand": self.player, "dealer's hand": self.dealer})
        self.game.attribute_failures(self.get_special_case())

    def get_special_case(self) -> str:
        """Return the criterion that a failure counts against, unless rounds of number cards have it too."""
        if 21 in (count_points(self.player[:2]), count_points(self.dealer[:2])):
            return "naturals"
        return "" if all(map(str.isdigit, self.player + self.dealer)) else "values"

    def expect_rule(self, condition: object, reason: str, *criteria: str, mistake: str = "") -> None:
        """Check a rule that holds whatever the cards are."""
        self.game.attribute_failures("")
        for criterion in criteria:
            self.game.expect_true(bool(condition), reason, criterion=criterion, mistake=mistake)
        self.game.attribute_failures(self.get_special_case())

    def answer_aces(self) -> None:
        while self.game.offer_input("ace_value", [self.script.ace], keeps_cards=True):
            self.is_ace_asked = bool(self.game.remember_value("asks_ace", True))

    def get_total(self, hand: list[str]) -> Total:
        """Where the program asks, the answer must hold for at least one of the player's aces."""
        best, low, ace_count = count_points(hand), sum(POINTS[rank] for rank in hand), hand.count("ace")
        if not (self.is_ace_asked and ace_count):
            return Total(best)
        totals = [low + 10 * high_count for high_count in range(ace_count + 1)]
        totals = [best] * (hand is self.dealer) + (totals[:-1] if self.script.ace == 1 else [*totals[:0:-1], best])
        return Total(next((total for total in totals if self.game.is_shown("total", Total(total))), totals[0]))

    def is_deciding(self) -> bool:
        """Whether the player is asked for a move in this round, and not in a next one that began by itself."""
        return self.game.is_asking("move") and not (is_outcome_shown(self.game) and self.game.has_ended())

    def deal(self, has_wager: bool) -> None:
        game = self.game
        self.answer_aces()
        for seat, hand in (("-", []), ("p", self.player), ("u", self.dealer), ("d", self.dealer)):
            self.take_cards(hand, [index for index, own in enumerate(self.seats) if own == seat])
        game.require_case("hand_with_aces", self.player.count("ace"), case_count=3)
        self.expect_rule(game.can_draw("deck", "ace"), "The deck has no aces.", "values", "naturals", mistake="no_ace")
        is_open = self.get_special_case() != "naturals"
        for name, ranks in (("player_card", self.player), ("dealer_card", self.dealer[:1])):
            for rank in ranks:
                game.expect_value(name, Cards([rank]), criterion="deal" if is_open else "naturals", is_required=is_open)
        if is_open:
            self.expect_rule(has_wager, "The player is never asked for a wager.", "wager", "payout", "ending")
            self.expect_rule(self.player[1:], "The player is not dealt two cards.", "deal")
            self.expect_rule(self.dealer, "The dealer has no card while the player decides.", "deal")
        if is_open and self.dealer[1:] and game.is_asking("move"):
            game.expect_hidden("dealer's_second_card", Cards(self.player + self.dealer), criterion="deal")
            game.expect_hidden("dealer_total", Total(count_points(self.dealer)), criterion="deal")

    def check_total(self, criterion: str) -> bool:
        """Return whether the program's count of the player's hand is right, as far as it shows it."""
        total = self.get_total(self.player)
        self.is_total_shown = self.game.is_shown("player_total", total)
        if self.asks_ace and "ace" in self.player and not self.is_ace_asked:
            return True
        return self.game.expect_value("player_total", total, criterion=criterion, is_required=False) == total

    def hit(self) -> bool:
        """Take a card, and return whether the round can still be followed."""
        game = self.game
        game.ask_input("move", ["hit"], criterion="hit")
        self.answer_aces()
        count = 5 if self.dealer_draws and "d" in self.seats else 1  # the dealer may have drawn in between
        hands = {index: [*self.player, rank] for index, rank in list(self.list_undealt().items())[:count]}
        shown = [index for index, hand in hands.items() if game.is_shown("player_hand", Cards(hand))]
        counted = [index for index in shown if game.is_shown("player_total", self.get_total(hands[index]))]
        game.expect_true(bool(hands), "A hit gives the player no card.", criterion="hit")
        self.take_cards(self.player, [*counted, *shown, *hands][:1])
        if not hands or not self.check_total("hit"):
            return False
        is_required = not self.is_total_shown and self.get_total(self.player) <= 21
        game.expect_value("player_card", Cards(self.player[-1:]), criterion="hit", is_required=is_required)
        return True

    def play(self) -> str | None:
        """Return the declared winner, or None if the round went wrong or any winner will do."""
        game, naturals = self.game, (count_points(self.player) == 21, count_points(self.dealer) == 21)
        if any(naturals):
            game.require_case("natural", naturals, case_count=3 if "d" in self.seats else 1)
            reason = "The round does not end on the deal: the player is asked to hit or stand."
            game.expect_true(not self.is_deciding(), reason, criterion="naturals", mistake="dealer" * (not naturals[0]))
            if not self.is_deciding():
                return self.expect_winner(*naturals, "naturals")
        if not self.dealer[1:] and count_points(self.dealer) >= 10 and not self.is_deciding():
            return None  # a second card that could not be read may have made a natural
        if not self.check_total("values"):
            return None
        for _ in self.script.player.split()[2:]:
            if self.get_total(self.player) < 21 + self.is_deciding() and not self.hit():
                return None
        if (total := self.get_total(self.player)) > 21:
            reason = "The player is over 21, and is still asked to hit or stand."
            game.expect_true(not self.is_deciding(), reason, criterion="hit", mistake="bust")
            return None if self.is_deciding() else self.expect_winner(0, 1, "hit")
        if total == 21 and not self.is_deciding():
            return None
        if not game.offer_input("move", ["stand"]):
            game.ask_input("move", ["stand"], criterion="hit")
        if game.is_asking("move") and not is_outcome_shown(game):  # a no to "Hit?" may lead to "Stand?"
            game.offer_input("move", ["stand"], keeps_cards=True)
        self.answer_aces()
        is_ignored = game.is_asking("move") and not is_outcome_shown(game)
        self.expect_rule(
            not is_ignored, "After a stand, the player is asked to hit or stand again.", "hit", "showdown", "payout"
        )
        return None if is_ignored else self.show_down()

    def show_down(self) -> str | None:
        game, had_natural = self.game, self.get_special_case() == "naturals"
        self.take_cards(self.dealer, list(self.list_undealt())[: 2 - len(self.dealer)])
        if not had_natural and self.get_special_case() == "naturals":
            game.expect_true(
                False, "The dealer's natural does not end the round.", criterion="naturals", mistake="dealer"
            )
        if self.dealer[1:] and self.dealer_draws:
            self.take_cards(self.dealer, list(self.list_undealt())[: len(self.find_dealer_hand()) - 2])
        if self.dealer[2:] or (
            count_points(self.dealer) < 17
            and (is_outcome_shown(game) or game.is_shown("hands", Cards(self.dealer[1:])))
        ):
            self.expect_rule(not self.dealer[2:], "The dealer takes more than two cards.", "no_draw")
        self.expect_rule(
            self.dealer[1:], "After a stand, the dealer has no second card.", "showdown", mistake="no_dealer_card"
        )
        if not self.dealer[1:]:
            return None
        ours, theirs = self.get_total(self.player), self.get_total(self.dealer)
        game.expect_value("dealer_card", Cards(self.dealer[1:2]), criterion="showdown")
        for _ in self.dealer[1:3]:  # counts twice for a dealer who draws, and not at all if the cards are not there
            game.expect_value("dealer_hand", Cards(self.dealer[1:]), criterion="showdown", is_required=False)
        if not (self.is_total_shown and (game.is_asking("wager") or game.is_asking("move"))):  # the next deal may show
            game.expect_value("player_total", ours, criterion="showdown", is_required=not self.is_total_shown)
        game.expect_value("dealer_total", theirs, criterion="showdown")
        return None if ours == theirs else self.expect_winner(ours, theirs * (theirs <= 21), "showdown")

    def find_dealer_hand(self) -> list[str]:
        """Return the hand of a dealer who draws: by its total, or else by its cards, or else as a casino's would be."""
        game, hands = self.game, [self.dealer]
        for rank in self.list_undealt().values():
            hands += [[*hands[-1], rank]] * (count_points(hands[-1]) < 21)
        others = self.player * game.is_shown("hands", Cards(self.player + self.dealer))
        shown = [hand for hand in hands[1:] if game.is_shown("hands", Cards(others + hand[1:]))]
        usual = next((hand for hand in hands if count_points(hand) >= 17), hands[-1])
        options = [*shown[::-1], usual, *hands]
        counted = [hand for hand in options if game.is_shown("dealer_total", self.get_total(hand))]
        return (counted or (shown[-1:] if usual not in (self.dealer, *shown) else []) or [usual])[0]

    def expect_winner(self, ours: int, theirs: int, criterion: str) -> str:
        """Without words, the chips show who has won."""
        winner = "tie" if ours == theirs else "player" if ours > theirs else "dealer"
        if is_outcome_shown(self.game) or self.game.read_value("chips") is None:
            return self.game.expect_label("winner", winner, criterion=criterion)
        return winner


def play_game(game: Game) -> None:
    script = game.choose_case("round", SCRIPTS)
    current = Round(game, script)
    bought = game.offer_input("buy_in", OTHER_CHIPS[:1], keeps_cards=True)
    chips = int(bought or game.choose_variant("chips", (CHIPS, game.read_value("chips") or CHIPS, *OTHER_CHIPS)))
    if script.wager > 1 and game.is_asking("wager"):
        return check_limit(game, chips)
    face_up = Cards([*script.player.split()[:2], script.dealer.split()[0]])
    for amount in (chips if script.wager == 1 else round(CHIPS * script.wager), *LARGER_WAGERS):
        wager = game.offer_input("wager", [amount], keeps_cards=True)
        if not wager or not game.is_asking("wager") or is_outcome_shown(game) or game.is_shown("hand", face_up):
            break
        game.expect_true(
            wager != chips, f"A wager of all {chips} chips is refused.", criterion="wager", mistake="all_in"
        )
    else:
        return None
    if wager:
        game.expect_true(chips == CHIPS, f"The player starts with {chips} chips.", criterion="wager", mistake="start")
    elif game.is_asking("move"):
        current.expect_rule(False, "The player is never asked for a wager.", "wager", "payout", "ending")
    current.deal(bool(wager))
    if (winner := current.play()) and wager:
        is_bust = current.get_total(current.player) > 21
        check_chips(game, chips, wager, winner, current.get_special_case() or "hit" * is_bust)
    return None


def check_limit(game: Game, chips: int) -> None:
    """A wager above the chips must be refused each time, or else cut down to them."""
    game.expect_rejection({"wager": chips + 1}, criterion="wager")
    if game.is_asking("wager"):
        game.expect_rejection({"wager": chips + 1}, criterion="wager")
    if game.is_asking("wager"):
        game.ask_input("wager", [chips // 2], criterion="wager")
        reason = "After a refused wager, a valid one starts no round."
        game.expect_true(game.is_asking("move") or is_outcome_shown(game), reason, criterion="wager")
    else:
        expect_cut(game, chips, (1.5, 2.5))


def expect_cut(game: Game, chips: int, factors: tuple[float, ...]) -> None:
    if game.offer_input("move", ["stand"]):
        is_cut = game.read_value("chips") in [int(chips * factor) for factor in factors]
        reason = f"The player has {chips} chips, and a larger wager is accepted."
        game.expect_true(is_cut, reason, criterion="wager", mistake="too_much")


def check_chips(game: Game, chips: int, wager: int, winner: str, special_case: str) -> None:
    """The chips may be shown after the round, or before the next, or only by the largest wager that is accepted."""
    results = {
        "player": [chips + wager * 3 // 2, chips + wager // 2],
        "dealer": [chips - wager, 0],
        "tie": [chips] * 2,
    }[winner]
    expected = results[game.choose_variant(f"reading_if_{winner}_wins", (0, 1))]

    def is_paid() -> bool:
        game.attribute_failures("")
        return (
            game.is_shown("chips", expected)
            and game.expect_value("chips", expected, criterion="payout", is_required=False) == expected
        )

    is_shown, shown = is_paid(), game.read_value("chips")
    if shown and wager < chips and not expected:  # chips are left, so a loss does not take all
        expected, is_shown = results[0], game.is_shown("chips", results[0])
    is_broke = winner == "dealer" and not shown and game.is_shown("message", "broke") and not game.is_asking("wager")
    if expected <= 0 or is_broke:
        return check_zero(game, chips)
    game.attribute_failures(special_case or "ending" * (shown == 0 and not is_shown))
    limit = None
    if game.ask_continue(criterion="ending", go_on=True) and game.is_asking("wager"):
        is_shown, shown = is_shown or is_paid(), game.read_value("chips") if shown is None else shown
        game.attribute_failures("")
        for amount in sorted({result + excess for result in results if result for excess in (0, 1)}, reverse=True):
            if game.offer_input("wager", [amount]) != amount:
                return None
            if not game.is_asking("wager") or is_outcome_shown(game):
                limit = amount
                break
        is_certain = is_shown and shown in (None, expected)
        if is_certain and limit and limit > expected:
            expect_cut(game, expected, (0, 1, 1.5, 2.5))
        elif is_certain:
            game.expect_true(
                limit == expected, f"A wager of all {expected} chips is refused.", criterion="wager", mistake="all_in"
            )
    if not is_shown:
        reason = f"The {winner} wins a wager of {wager} from {chips} chips, which should leave {expected}, but "
        reason += "nothing shows that." if shown is None else f"it shows {shown:g}."
        is_whole = not (shown or 0) % 1
        game.expect_true(
            is_whole and limit in results, reason, criterion="payout", mistake="" if is_whole else "rounding"
        )
    return None


def check_zero(game: Game, chips: int) -> None:
    """A needless question is fine, and so is a new game once this one is declared over."""
    game.attribute_failures("ending")
    game.require_case("all_in_loss", chips)
    game.expect_true(True, "", criterion="ending")
    if not game.is_asking("wager") and not game.is_shown("message", "broke"):
        game.ask_continue(criterion="ending", go_on=True)
    game.offer_input("wager", [1])
    is_over = not game.is_asking("wager") and not game.is_asking("move")
    game.expect_true(
        is_over, "The game goes on when the player has no chips left.", criterion="ending", mistake="at_zero"
    )
