"""A name, a numbered menu, and other words for everything."""

from random import choice

name = input("What is your name? ")
purse = 100
while purse:
    while (bet := int(input(f"How much do you bet, {name}? "))) not in range(1, purse + 1):
        print("That is more than you have.")
    remainder = int(input("1) Odd\n2) Even\n> ")) % 2
    dice = [choice([1, 2, 3, 4, 5, 6]) for _ in range(2)]
    print("Rolled:", dice)
    is_right = sum(dice) % 2 == remainder
    purse += bet if is_right else -bet
    print("Right!" if is_right else "Wrong!", f"Your purse holds {purse}.")
    if input("Do you want to stop? (yes/no) ") == "yes":
        break
