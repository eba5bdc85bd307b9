# fails: deal
import random

RANKS = ["Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]


def score(hand):
    total = 0
    aces = 0
    for rank, _ in hand:
        if rank == "Ace":
            aces += 1
            total += 11
        elif rank in ("Jack", "Queen", "King"):
            total += 10
        else:
            total += int(rank)
    while total > 21 and aces > 0:
        total -= 10
        aces -= 1
    return total


def spell(hand):
    return ", ".join(f"{rank} of {suit}" for rank, suit in hand)


def play_round():
    """Return who won: "player", "dealer" or "nobody"."""
    deck = [(rank, suit) for suit in SUITS for rank in RANKS]
    random.shuffle(deck)
    player = [deck.pop(), deck.pop()]
    dealer = [deck.pop(), deck.pop()]
    print(f"Dealer shows {spell(dealer[:1])} (total {score(dealer)})")
    print(f"Your hand: {spell(player)} (total {score(player)})")
    natural = score(player) == 21 or score(dealer) == 21
    while not natural and input("Hit or stand? ").strip().lower() == "hit":
        player.append(deck.pop())
        print(f"Your hand: {spell(player)} (total {score(player)})")
        if score(player) > 21:
            return "dealer"
    print(f"Dealer's hand: {spell(dealer)} (total {score(dealer)})")
    if score(player) == score(dealer):
        return "nobody"
    return "player" if score(player) > score(dealer) else "dealer"


def ask_wager(chips):
    wager = int(input("How many chips will you wager? "))
    while wager < 1 or wager > chips:
        wager = int(input(f"Wager from 1 to {chips}: "))
    return wager


def main():
    chips = 10
    print(f"You have {chips} chips.")
    while True:
        wager = ask_wager(chips)
        winner = play_round()
        if winner == "player":
            print("You win!")
            chips += wager * 3 // 2
        elif winner == "dealer":
            print("The dealer wins.")
            chips -= wager
        else:
            print("It is a tie.")
        print(f"You have {chips} chips.")
        if chips == 0:
            print("You are out of chips.")
            break
        if input("Play again? (y/n) ").strip().lower() != "y":
            break


if __name__ == "__main__":
    main()
