# Question 3, with the extension


def read_level(filename):
    players = []
    moves = []
    with open(filename) as f:
        for line in f:
            parts = line.strip().split(",")
            if parts == [""]:
                continue
            if len(parts) == 1:
                moves.append((0, parts[0]))
            elif parts[1].isdigit():
                players.append([int(parts[0]), int(parts[1])])
            else:
                moves.append((int(parts[0]), parts[1]))
    return players, moves


def move(players, number, direction):
    x, y = players[number]
    if direction == "left":
        x -= 1
    elif direction == "right":
        x += 1
    elif direction == "up":
        y -= 1
    elif direction == "down":
        y += 1
    # stay on the map, and don't walk into anyone
    if x < 0 or x > 10 or y < 0 or y > 9:
        return
    if [x, y] not in players:
        players[number] = [x, y]


def draw(players):
    for y in range(10):
        row = ""
        for x in range(10):
            if [x, y] in players:
                row += "@"
            else:
                row += "-"
        print(row)


players, moves = read_level(input("Which file has the moves? "))
for number, direction in moves:
    move(players, number, direction)
draw(players)
