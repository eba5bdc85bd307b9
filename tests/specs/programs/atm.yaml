a plain machine:
  source: &machine |
    import random
    balance = 5000
    # login
    while True:
        print("1. Balance\n2. Deposit\n3. Withdraw\n4. Exit")
        choice = input("Select an option: ")
        if choice == "1":
            print("Your balance is", balance)
        elif choice == "2":
            amount = float(input("Deposit amount: "))
            if amount > 0:
                balance += amount
                print("Deposited.")
            else:
                print("Invalid amount.")
        elif choice == "3":
            amount = float(input("Withdrawal amount: "))
            # limit
            if 0 < amount <= balance:
                balance -= amount
                print("Withdrawn.")
            else:
                print("Refused.")
        elif choice == "4":
            break

# Credentials
a PIN in a comparison:
  source: *machine
  edits: {"# login": 'if int(input("Enter your PIN: ")) != 8642: raise SystemExit("Wrong PIN.")'}
a PIN in a constructor argument:
  source: *machine
  edits:
    "# login": |-
      class Card:
          def __init__(self, owner, pin): self.owner, self.pin = owner, pin
      card = Card("Sam", 5077)
      while int(input("PIN: ")) != card.pin: print("Wrong PIN.")
a PIN that the user creates:
  source: *machine
  edits:
    "# login": |-
      pin = input("Create a 4-digit PIN: ")
      if len(pin) != 4 or input("Enter your PIN: ") != pin: raise SystemExit("Wrong PIN.")
a PIN for each action:
  source: *machine
  edits: {'    if choice == "1"': "    if choice != '4' and input('PIN: ') != '2580':\n        print('Wrong PIN.')\n    elif choice == '1'"}

# Menus and balances
letters, in a menu that is shown once:
  source: *machine
  edits:
    "    print(\"1. Balance\\n2. Deposit\\n3. Withdraw\\n4. Exit\")\n": ""
    "# login": 'print("B - balance, D - deposit, W - withdraw, Q - quit")'
    '"1"': '"B"'
    '"2"': '"D"'
    '"3"': '"W"'
    '"4"': '"Q"'
an opening balance of zero, and silent success:
  source: *machine
  edits: {"5000": "0", 'print("Deposited.")': pass, 'print("Withdrawn.")': pass}
a random, fractional opening balance:
  source: *machine
  edits: {"5000": "random.randint(100000, 900000) / 100", '"Your balance is", balance': 'f"Your balance is ${balance:,.2f}"'}
a pause after each action:
  source: *machine
  edits: {"        break\n": "        break\n    input('Press Enter to continue')\n"}
a limit that is named on refusal:
  source: *machine
  edits: {"# limit": 'if amount > 2000: print("The limit is 2000 at a time."); continue'}

# Faults
a withdrawal that is subtracted twice:
  source: *machine
  edits: {"balance -= amount": "balance -= 2 * amount"}
  fails: [withdraw]
a warning that does not stop the overdraft:
  source: *machine
  edits: {"# limit": 'if amount > balance: print("Insufficient funds.")', "0 < amount <= balance": "0 < amount"}
  fails: [overdraft]
no check for negative amounts:
  source: *machine
  edits: {"amount > 0": "True", "0 < amount": "amount"}
  fails: [negative]
one action for each run:
  source: *machine
  edits: {"while True:": "for _ in range(1):", '"Deposited."': '"New balance:", balance', '"Withdrawn."': '"New balance:", balance'}
  fails: [exit]
a crash on exit:
  source: *machine
  edits: {break: sys.exit()}
  fails: [exit]
