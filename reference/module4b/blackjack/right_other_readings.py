"""BlackJack in which the player values each ace, a win includes the stake, and a loss takes all."""

import random

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def draw():
    return random.choice(RANKS)


def fixed_value(card):
    return 10 if card in "JQK" else 11 if card == "A" else int(card)


def chosen_value(card):
    if card == "A":
        return int(input("Is this ace worth 1 or 11? "))
    return fixed_value(card)


def play_round():
    """Return the player's score and the dealer's. A bust scores nothing."""
    player = [draw(), draw()]
    dealer = [draw(), draw()]
    dealer_score = 12 if dealer == ["A", "A"] else sum(map(fixed_value, dealer))
    total = sum(map(fixed_value, player))
    print("You hold", player[0], "and", player[1])
    print("The dealer holds", dealer[0], "and a hidden card")
    if 21 not in (total, dealer_score):
        total = sum(map(chosen_value, player))
        while total <= 21 and input(f"You are on {total}. Another card? (y/n) ") == "y":
            card = draw()
            print("You drew", card)
            total += chosen_value(card)
    print("The dealer's hidden card was", dealer[1])
    print(f"Your score is {total}, and the dealer's score is {dealer_score}.")
    return 0 if total > 21 else total, dealer_score


def main():
    chips = 10
    while chips > 0:
        answer = input(f"Chips: {chips}. Enter your bet, or q to quit: ")
        if answer == "q":
            return
        bet = int(answer)
        if not 0 < bet <= chips:
            print("You cannot bet that.")
            continue
        ours, theirs = play_round()
        if ours > theirs:
            print("You win.")
            chips += int(1.5 * bet) - bet
        elif ours < theirs:
            print("You lose.")
            chips = 0
        else:
            print("Push.")
    print("You have no chips left.")


main()
