# fails: withdraw
balance = 1200.0
while True:
    print("1. Check balance\n2. Deposit\n3. Withdraw\n4. Exit")
    choice = input("Choose an option: ")
    if choice == "1":
        print(f"Your balance is ${balance:.2f}")
    elif choice == "2":
        amount = float(input("Amount to deposit: "))
        if amount <= 0:
            print("A deposit must be positive.")
        else:
            balance += amount
            print("Deposit accepted.")
    elif choice == "3":
        amount = float(input("Amount to withdraw: "))
        if amount <= 0:
            print("A withdrawal must be positive.")
        elif amount > balance:
            print("Insufficient funds.")
        else:
            balance += amount
            print("Please take your cash.")
    elif choice == "4":
        print("Goodbye.")
        break
    else:
        print("Invalid option.")
