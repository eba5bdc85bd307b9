# fails: dice
import random

coins = 100
while coins > 0:
    stake = int(input("Your stake: "))
    if not 0 < stake <= coins:
        print("You cannot stake that.")
        continue
    call = input("Odd or even? ").lower()
    first = random.randrange(1, 6)
    second = random.randrange(1, 6)
    print(f"The dice show {first} and {second}.")
    if (call == "odd") == ((first + second) % 2 == 1):
        print("You win!")
        coins += stake
    else:
        print("You lose.")
        coins -= stake
    print("Coins:", coins)
    if input("Play again? (y/n) ") != "y":
        break
