"""ReallyMeanIt: the average of as many numbers as you like."""

numbers = []
more = "y"
while more == "y":
    numbers.append(float(input("Enter a number: ")))
    more = input("Do you have another number? (y/n) ").lower()
print(f"Average: {sum(numbers) / len(numbers):.2f}")
