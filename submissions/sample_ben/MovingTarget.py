"""MovingTarget for two people."""

import random

name1 = input("Player 1, what is your name? ")
name2 = input("Player 2, what is your name? ")
total1 = 0
total2 = 0

for round_number in range(1, random.randrange(2, 10) + 1):
    print(f"--- ROUND {round_number} ---")
    choice = "c"
    while choice == "c":
        target = random.randint(1, 100)
        distance1 = abs(int(input(f"{name1}, guess the target (1-100): ")) - target)
        distance2 = abs(int(input(f"{name2}, guess the target (1-100): ")) - target)
        print("The target was", target)
        chooser = name1
        if distance1 < distance2:
            total1 += distance2 - distance1
            print(name1, "is awarded", distance2 - distance1, "points")
        elif distance2 < distance1:
            total2 += distance1 - distance2
            print(name2, "is awarded", distance1 - distance2, "points")
            chooser = name2
        else:
            print("It's a tie, so nobody scores")
        choice = input(f"{chooser}: (c)ontinue or (e)nd the round? ").lower()

print(f"Final score: {name1} {total1}, {name2} {total2}")
if total1 > total2:
    print(name1, "is the winner!")
elif total2 > total1:
    print(name2, "is the winner!")
else:
    print("The game is a tie!")
