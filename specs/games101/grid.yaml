title: Moving on a grid
files: [grid, map, grid game, map game, level, q3, question 3]
clues: ["@", left, right, down, grid]
several_files: true
referee: grid/referee.py

words:
  common: [grid, map, board, coordinates, direction, blocked, edge, wall, collision, usage, txt, csv, step, state]

# Each case is a move file, with a space for each line break. Players are moved in the extension's format.
criteria:
  moves:
    title: The player follows the move file
    points: 10
    hint: Read the first line as x,y. Left and right change x, up and down change y. Then print 10 rows of 10.
    mistakes:
      no_file: Read the moves from a file, with open(), so that any file of moves can be played.
      no_map: After the last move, print the map as 10 lines of 10 characters, with @ where the player is.
      size: The map has 10 rows of 10, numbered 0 to 9, so both loops want range(10).
      skewed: >-
        x counts columns from the left and y counts rows from the top, both from 0. So the square is grid[y][x], and
        up makes y smaller.
      trail: Put `-` back on the square that the player leaves, or draw the whole map afresh.
      still: Each line that you read ends in a line break, so strip() it before you compare it with "left".
    cases:
      - given: 2,6 right right up
      - given: 7,3 down left left down down left
      - given: 4,5 left up up right right down right
      - given: 0,0 right down down right right
      - given: 9,9 up left up up
      - given: 3,2 down down down down right up right right right up up left up left down down down down left left left up
  edges:
    title: The player stays on the map
    points: 6
    hint: Work out the new square first, and move only if its x and y are both from 0 to 9. Then carry on.
    cases:
      - given: 1,4 left left left right down
      - given: 8,3 right right right left up
      - given: 6,1 up up up down left
      - given: 3,8 down down down up right
      - name: The handout's file
        given: 0,0 left right down up
      - given: 8,8 right down right down left left up
      - given: 1,1 left up left up
  players:
    title: Several players
    points: 8
    hint: >-
      Keep a list of positions. A line of two numbers adds a player; a line with a direction moves the player whose
      place in the list is its first part. Show each as @ or as its id.
    cases:
      - given: 2,6 7,3 0,right 1,down 0,up 1,down 1,left
      - given: 5,2 3,7 1,right 1,right 0,left 1,up
      - given: 1,2 8,4 4,7 2,up 0,down 1,left 2,right 0,right 2,right
      - given: 2,2 7,2 2,7 7,7 5,4 3,up 4,down 1,left 0,right 4,left 2,down
  collisions:
    title: Players block each other
    points: 6
    hint: Before a move, compare the new square with where every other player is now.
    cases:
      - given: 3,4 4,4 0,right 0,up
      - given: 5,5 4,6 0,down 0,left 0,up 0,left 0,down
      - given: 3,4 4,4 1,left 1,down 1,down
      - given: 6,2 6,5 0,down 1,up 0,down 1,up 1,right
      - name: Onto a square just left
        given: 3,6 4,6 1,up 0,right 0,right 1,left 1,down 1,right
      - name: Back to where it began
        given: 5,5 2,3 0,right 0,left 0,left 1,down 1,up 1,up
      - given: 2,3 7,6 3,3 0,right 0,down 2,down 2,left 1,up
      - given: 2,2 5,6 6,6 1,right 2,left 2,up 1,right 1,up
      - name: The handout's file
        given: 0,0 1,0 0,left 0,right 1,up
