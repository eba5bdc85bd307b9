"""Named players, a row and a column counted from 0, and axis labels beside the cells."""

grid = [["." for _ in range(3)] for _ in range(3)]
names = [input(f"Name of player {number}: ") for number in (1, 2)]


def print_grid():
    print("  0 1 2")
    for number, row in enumerate(grid):
        print(number, *row)


def has_line(symbol):
    diagonals = [[grid[i][i] for i in range(3)], [grid[i][2 - i] for i in range(3)]]
    return [symbol] * 3 in grid + [list(column) for column in zip(*grid)] + diagonals


def make_move(name, symbol):
    print(f"{name}, it is your turn.")
    row = int(input("Row: "))
    column = int(input("Column: "))
    if row in range(3) and column in range(3) and grid[row][column] == ".":
        grid[row][column] = symbol
    else:
        print("You cannot play there.")
        make_move(name, symbol)


print_grid()
for turn in range(9):
    name, symbol = names[turn % 2], "xo"[turn % 2]
    make_move(name, symbol)
    print_grid()
    if has_line(symbol):
        print(f"The winner is {name}.")
        break
else:
    print("No winner this time.")
