"""A right game made of small parts, each of which a test may define anew before the last line."""

import random

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
PLAYER, DEALER = "Your hand", "Dealer's hand"
SAYS = {1: "You win!", -1: "The dealer wins.", 0: "It is a tie."}
CHIPS = 10
deck = []


def fill(): deck[:] = [(rank, suit) for suit in SUITS for rank in RANKS]
def mix(): random.shuffle(deck)
def take(): return deck.pop()
def deal(): return [take(), take()], [take(), take()]
def name(card): return f"{card[0]} of {card[1]}"
def spell(hand): return ", ".join(map(name, hand))
def show(who, hand, score): print(f"{who}: {spell(hand)}", f"(total {score})" if score else "")
def show_up(hand): show(DEALER, hand[:1], 0)
def show_hit(hand): show(PLAYER, hand, total(hand))
def show_dealer(hand): show(DEALER, hand, total(hand))
def show_chips(chips): print("Chips:", chips)
def hits(): return input("Hit or stand? ") == "hit"
def dealer_plays(hand): pass
def winnings(bet): return bet * 3 // 2
def again(): return input("Play again? (y/n) ") == "y"


def total(hand):
    low = sum(min(RANKS.index(rank) + 1, 10) for rank, _ in hand)
    return low + 10 if low <= 11 and any(rank == "A" for rank, _ in hand) else low


def ask_wager(chips):
    while not 0 < (bet := int(input("Your bet: "))) <= chips:
        print("You cannot bet that.")
    return bet


def play_round():
    fill()
    mix()
    player, dealer = deal()
    show(PLAYER, player, total(player))
    show_up(dealer)
    if 21 not in (total(player), total(dealer)):
        while hits():
            player.append(take())
            show_hit(player)
            if total(player) > 21:
                return -1
        dealer_plays(dealer)
    show_dealer(dealer)
    return 1 if total(dealer) > 21 else (total(player) > total(dealer)) - (total(player) < total(dealer))


def main():
    chips = CHIPS
    show_chips(chips)
    while True:
        bet = ask_wager(chips)
        result = play_round()
        print(SAYS[result])
        chips += winnings(bet) if result > 0 else bet * result
        show_chips(chips)
        if chips <= 0 or not again():
            break


main()
