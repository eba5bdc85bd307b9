# fails: total
import random

first, second = random.randrange(1, 6), random.randrange(1, 6)
print("You rolled", first, "and", second)
print("Total:", first + second)
