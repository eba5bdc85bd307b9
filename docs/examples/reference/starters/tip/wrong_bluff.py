# fails: amounts, cents, refusal
input("Bill: ")
input("Percent: ")
for cents in range(0, 10000, 10):
    print(f"Tip and total: {cents / 100:.2f}")
