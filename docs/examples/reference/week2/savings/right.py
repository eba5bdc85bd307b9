missing = 100
while missing > 0:
    print("Still to go:", missing)
    missing -= int(input("Deposit: "))
print("Goal reached!")
