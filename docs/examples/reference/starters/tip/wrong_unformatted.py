# fails: cents
bill = float(input("Bill: "))
while bill <= 0:
    bill = float(input("The bill must be above zero. Bill: "))
percent = float(input("Tip percentage: "))
tip = bill * percent / 100
print(f"Tip: ${tip}")
print(f"Total: ${bill + tip}")
