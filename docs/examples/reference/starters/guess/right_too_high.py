from random import randrange

print("I will tell you if you are too high or too low.")
number = randrange(100) + 1
tries = [int(input("Pick a number from 1 to 100: "))]
while tries[-1] != number:
    print(tries[-1], "is too", "high" if tries[-1] > number else "low")
    tries.append(int(input("Try again: ")))
print("You got it! Attempts:", len(tries))
