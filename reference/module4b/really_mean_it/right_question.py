"""Prints the mean of the numbers that the user enters, asking after each whether to quit."""

numbers = []
finished = False
while not finished:
    numbers.append(float(input("Number: ")))
    finished = input("Quit? (y/n) ") == "y"
print(f"Average: {sum(numbers) / len(numbers):.2f}")
