# fails: moves
"""Moves players round a 10x10 map, as a file tells it to."""

SIZE = 10
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def move(players, who, direction):
    x = players[who][0] + STEPS[direction][0]
    y = players[who][1] + STEPS[direction][1]
    if 0 <= x < SIZE and 0 <= y < SIZE and (x, y) not in players:
        players[who] = (x, y)


def main():
    players = []
    with open(input("Move file: ")) as file:
        for line in file.read().split():
            first, _, second = line.rpartition(",")
            if second in STEPS:
                move(players, int(first or 0), second)
            else:
                players.append((int(second), int(first)))
    for y in range(SIZE):
        print("".join("@" if (x, y) in players else "-" for x in range(SIZE)))


if __name__ == "__main__":
    main()
