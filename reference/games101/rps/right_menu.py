"""Numbered hands, a name, a first-person opponent, and the starter code's guard."""

import random
import time

PICTURES = ["( O )", "[___]", "8<"]


def main():
    name = input("What shall I call you? ")
    wins = losses = 0
    while True:
        print(f"{name}: {wins} won, {losses} lost")
        mine = int(random.random() * 3)
        answer = input("1) rock  2) paper  3) scissors  0) stop\n> ")
        if answer == "0":
            return
        if answer not in ("1", "2", "3"):
            continue
        input("Press Enter to see my hand")
        time.sleep(2)
        print("Mine:", PICTURES[mine])
        margin = (int(answer) - 1 - mine) % 3
        print(["Level!", "I lose.", "I win."][margin])
        wins += margin == 1
        losses += margin == 2


if __name__ == "main":
    main()
