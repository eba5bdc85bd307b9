import random
import time

name = input("What's your name? ")
while True:
    mine = random.choice(range(1, 101))
    print(f"I'm thinking of a number, {name}...")
    time.sleep(2)
    turn = 1
    while (yours := int(input(f"Turn {turn}> "))) != mine:
        print("Not right. Mine is", "bigger!" if mine > yours else "smaller!")
        turn += 1
    print(f"Well done, {name}: {mine} it was, and you needed {turn} turns.")
    if input("Play again? (y/n) ") != "y":
        break
