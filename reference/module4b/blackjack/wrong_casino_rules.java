// fails: naturals, no_draw, payout
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;

class BlackJack {
    static final String[] RANKS = {"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"};
    static final String[] SUITS = {"Clubs", "Diamonds", "Hearts", "Spades"};
    static final Scanner KEYBOARD = new Scanner(System.in);

    static int score(List<Integer> hand) {
        int total = 0;
        boolean hasAce = false;
        for (int card : hand) {
            total += Math.min(card % 13 + 1, 10);
            hasAce |= card % 13 == 0;
        }
        return hasAce && total <= 11 ? total + 10 : total;
    }

    static String name(int card) {
        return RANKS[card % 13] + " of " + SUITS[card / 13];
    }

    static void show(String who, List<Integer> hand) {
        System.out.println(who + " hand:");
        for (int card : hand) {
            System.out.println("  " + name(card));
        }
        System.out.println("Total: " + score(hand));
    }

    static String ask(String question) {
        System.out.print(question);
        return KEYBOARD.nextLine().trim();
    }

    /** Returns a positive number if the player wins, a negative one if the dealer does, and 0 for a tie. */
    static int playRound() {
        List<Integer> deck = new ArrayList<>();
        for (int card = 0; card < 52; card++) {
            deck.add(card);
        }
        for (int place = 0; place < 52; place++) {
            Collections.swap(deck, place, (int) (Math.random() * 52));
        }
        List<Integer> player = new ArrayList<>(List.of(deck.remove(0), deck.remove(0)));
        List<Integer> dealer = new ArrayList<>(List.of(deck.remove(0), deck.remove(0)));
        System.out.println("Dealer shows " + name(dealer.get(0)));
        show("Your", player);
        boolean natural = score(player) == 21;
        while (!natural && ask("Hit or stand? ").equalsIgnoreCase("hit")) {
            player.add(deck.remove(0));
            show("Your", player);
            if (score(player) > 21) {
                return -1;
            }
        }
        while (!natural && score(dealer) < 17) {
            dealer.add(deck.remove(0));
        }
        show("Dealer's", dealer);
        return score(dealer) > 21 ? 1 : score(player) - score(dealer);
    }

    public static void main(String[] args) {
        int chips = 10;
        do {
            int wager = 0;
            while (wager < 1 || wager > chips) {
                wager = Integer.parseInt(ask("You have " + chips + " chips. Your wager: "));
            }
            int result = playRound();
            if (result > 0) {
                System.out.println("You win!");
                chips += wager;
            } else if (result < 0) {
                System.out.println("The dealer wins.");
                chips -= wager;
            } else {
                System.out.println("It is a tie.");
            }
            System.out.println("Chips: " + chips);
        } while (chips > 0 && ask("Play again? (y/n) ").equalsIgnoreCase("y"));
    }
}
