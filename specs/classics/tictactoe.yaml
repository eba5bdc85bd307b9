title: Tic-tac-toe
files: [tictactoe, tic tac toe, ttt, noughts and crosses, xo]
clues: [board, tic, diagonal, winner, row]
referee: tictactoe.py

words:
  cell: [move, position*, square, spot, space, place, row, column, col, box, location, slot, coordinate*, turn, where, index, field]
  setting: [marker, symbol, your token, a token, x or o, o or x, x/o, go first, goes first, size]
  tie: ["cat's game", cats game, cat game, board is full, no more moves, scratch]

criteria:
  board:
    title: The board shows every move, and the players take turns
    hint: After each move, put the mark in the chosen cell, print the board, and change the player.
    mistakes:
      no_final_board: Print the board after the last move too, before you announce the result.
      final_board: Print the board after the last move too, before you announce the result.
  occupied:
    title: A taken cell is refused
    hint: Ask again in a while loop until the cell is free, and change the player only after a good move.
  invalid:
    title: A cell outside the board is refused
    hint: Check that the number is in range before you use it as an index, and ask again until it is.
  win:
    title: Each line of three wins
    hint: Check the three rows, the three columns and both diagonals after every move, before you check for a draw.
  draw:
    title: A full board with no line is a draw
    hint: If nobody has won after nine good moves, say that it is a draw and leave the loop.
