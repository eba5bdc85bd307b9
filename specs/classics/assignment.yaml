title: Classics
problems: [guess, hangman, tictactoe, atm, calculator]
