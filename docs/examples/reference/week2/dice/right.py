import random

first, second = random.randint(1, 6), random.randint(1, 6)
print("You rolled", first, "and", second)
print("Total:", first + second)
