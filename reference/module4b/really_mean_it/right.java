// The mean of the numbers entered.
import java.util.Scanner;

public class ReallyMeanIt {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        double total = 0;
        int count = 0;
        System.out.print("Enter a number, or Q to finish: ");
        while (keyboard.hasNextDouble()) {
            total += keyboard.nextDouble();
            count++;
            System.out.print("Enter a number, or Q to finish: ");
        }
        System.out.printf("The mean is %.2f%n", total / count);
    }
}
