"""BlackJack against the dealer, starting with 10 chips."""

import random

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def value(hand):
    total = 0
    for card in hand:
        rank = card[:-1]
        if rank == "A":
            total += 1
        elif rank in ["J", "Q", "K"]:
            total += 10
        else:
            total += int(rank)
    if total <= 11 and any(card[0] == "A" for card in hand):
        total += 10
    return total


def play_hand(bet):
    """Return how many chips the player gains or loses."""
    deck = [rank + suit for rank in RANKS for suit in "♠♥♦♣"]
    random.shuffle(deck)
    player = [deck.pop(), deck.pop()]
    dealer = [deck.pop(), deck.pop()]
    print("Dealer:", dealer[0], "[hidden]")
    print("You:", " ".join(player), f"(total {value(player)})")
    if value(player) != 21 and value(dealer) != 21:
        while input("(h)it or (s)tand? ").lower() == "h":
            player.append(deck.pop())
            print("You:", " ".join(player), f"(total {value(player)})")
            if value(player) > 21:
                print("Bust! The dealer wins.")
                return -bet
    print("Dealer:", " ".join(dealer), f"(total {value(dealer)})")
    if value(player) > value(dealer):
        print("You win!")
        return int(bet * 1.5)
    if value(player) < value(dealer):
        print("The dealer wins.")
        return -bet
    print("It's a tie.")
    return 0


chips = 10
while True:
    bet = int(input(f"You have {chips} chips. How many do you bet? "))
    if bet < 1 or bet > chips:
        print("You can't bet that.")
        continue
    chips += play_hand(bet)
    print(f"You now have {chips} chips.")
    if chips == 0 or input("Play another hand? (y/n) ").lower() != "y":
        break
print("Game over.")
