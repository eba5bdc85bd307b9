import java.util.Scanner;

public class TicTacToe {
    static final int[][] LINES = {
        {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}
    };
    static final char[] board = "123456789".toCharArray();

    static void printBoard() {
        for (int start = 0; start < 9; start += 3) {
            System.out.println("| " + board[start] + " | " + board[start + 1] + " | " + board[start + 2] + " |");
        }
    }

    static boolean hasLine(char mark) {
        for (int[] line : LINES) {
            if (board[line[0]] == mark && board[line[1]] == mark && board[line[2]] == mark) return true;
        }
        return false;
    }

    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        printBoard();
        for (int moveCount = 0; moveCount < 9; ) {
            char mark = moveCount % 2 == 0 ? 'X' : 'O';
            System.out.print(mark + "'s turn. Enter a slot number: ");
            int index = scanner.nextInt() - 1;
            if (index < 0 || index > 8 || !Character.isDigit(board[index])) {
                System.out.println("Invalid slot, try again.");
                continue;
            }
            board[index] = mark;
            moveCount++;
            printBoard();
            if (hasLine(mark)) {
                System.out.println(mark + " has won!");
                return;
            }
        }
        System.out.println("The game is a tie.");
    }
}
