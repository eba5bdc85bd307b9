# fails: average
"""Prints the mean of the numbers that the user enters."""


def main():
    total = 0
    count = 0
    while True:
        answer = input("Enter a number, or done to finish: ")
        if answer == "done":
            break
        total += int(answer)
        count += 1
    print(f"Average: {total / count:.2f}")


if __name__ == "__main__":
    main()
