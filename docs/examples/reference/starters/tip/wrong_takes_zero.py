# fails: refusal
bill = float(input("Bill: "))
while bill < 0:
    bill = float(input("The bill must be above zero. Bill: "))
percent = float(input("Tip percentage: "))
tip = bill * percent / 100
print(f"Tip: ${tip:.2f}")
print(f"Total: ${bill + tip:.2f}")
