# fails: amounts, cents
bill = float(input("Bill: "))
while bill <= 0:
    bill = float(input("The bill must be above zero. Bill: "))
percent = float(input("Tip percentage: "))
tip = bill * percent / 100
print(f"Total: ${tip:.2f}")
print(f"Tip: ${bill + tip:.2f}")
