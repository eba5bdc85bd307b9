import random


def play(target, used=1):
    answer = input()
    if not answer.isdigit():
        print("Digits only")
        return play(target, used)
    if int(answer) == target:
        return used
    print("GO UP" if int(answer) < target else "GO DOWN")
    return play(target, used + 1)


print("Type a whole number, 1-100")
print("BINGO x", play(int(random.random() * 100) + 1))
