# fails: progress
missing = 100
while missing > 0:
    print("Still to go:", missing)
    missing = 100 - int(input("Deposit: "))
print("Goal reached!")
