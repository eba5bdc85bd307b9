import sys

subtotal = float(input("SUBTOTAL $"))
if subtotal <= 0:
    print("ERROR: NOTHING TO PAY")
    sys.exit(1)
rate = float(input("RATE "))
rows = {"Food": subtotal, "Service": subtotal * rate / 100, "Due": subtotal * (100 + rate) / 100}
print("-" * 20)
for label, amount in rows.items():
    print(f"{label:10}{amount:>10,.2f}")
print("-" * 20)
