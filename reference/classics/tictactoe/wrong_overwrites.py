# fails: occupied
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
board = [" "] * 9


def print_board():
    print("\n---------\n".join(" | ".join(board[start : start + 3]) for start in (0, 3, 6)))


def read_cell(mark):
    while True:
        index = int(input(f"Player {mark}, choose a position (1-9): ")) - 1
        if not 0 <= index < 9:
            print("There is no such position.")
        else:
            return index


mark = "X"
print_board()
while True:
    board[read_cell(mark)] = mark
    print_board()
    if any(all(board[index] == mark for index in line) for line in LINES):
        print(f"Player {mark} wins!")
        break
    if " " not in board:
        print("It's a draw.")
        break
    mark = "O" if mark == "X" else "X"
