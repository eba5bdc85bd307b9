// fails: computer
import java.util.List;
import java.util.Random;
import java.util.Scanner;

public class RockPaperScissors {
    public static void main(String[] args) {
        List<String> hands = List.of("rock", "paper", "scissors");
        Scanner keyboard = new Scanner(System.in);
        Random random = new Random();
        int wins = 0, losses = 0;
        while (true) {
            System.out.print("Type rock, paper or scissors, or quit: ");
            String answer = keyboard.nextLine().trim().toLowerCase();
            if (answer.equals("quit")) break;
            int player = hands.indexOf(answer);
            if (player < 0) {
                System.out.println("That is not a valid hand.");
                continue;
            }
            int computer = random.nextInt(2);
            System.out.println("The computer plays " + hands.get(computer) + ".");
            if (player == computer) {
                System.out.println("It is a tie.");
            } else if (player == (computer + 1) % 3) {
                System.out.println("You win!");
                wins++;
            } else {
                System.out.println("The computer wins.");
                losses++;
            }
            System.out.println("You: " + wins + ", computer: " + losses);
        }
    }
}
