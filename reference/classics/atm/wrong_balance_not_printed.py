# fails: balance
# review: deposit, withdraw, overdraft, negative, exit
balance = 1200.0
while True:
    print("1. Check balance\n2. Deposit\n3. Withdraw\n4. Exit")
    choice = input("Choose an option: ")
    if choice == "1":
        print("Your balance is ${balance}")
    elif choice == "2":
        amount = float(input("Amount to deposit: "))
        if amount <= 0:
            print("A deposit must be positive.")
        else:
            balance += amount
            print(f"New balance: {balance}")
    elif choice == "3":
        amount = float(input("Amount to withdraw: "))
        if amount <= 0:
            print("A withdrawal must be positive.")
        elif amount > balance:
            print("Insufficient funds.")
        else:
            balance -= amount
            print(f"New balance: {balance}")
    elif choice == "4":
        print("Goodbye.")
        break
    else:
        print("Invalid option.")
