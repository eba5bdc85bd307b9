"""Accounts in a dictionary, a PIN, commands as words, and a question after each transaction."""

from getpass import getpass

ACCOUNTS = {"40012": {"pin": "7391", "funds": 0}}


class Account:
    def __init__(self, funds):
        self.funds = funds

    def change_funds(self, sign):
        amount = int(input("How much? "))
        if amount <= 0 or self.funds + sign * amount < 0:
            print("Sorry, that is not possible.")
            return
        print(f"Old balance: {self.funds:,}  New balance: {self.funds + sign * amount:,}")
        self.funds += sign * amount


record = ACCOUNTS.get(input("Account number: "))
if not record or getpass("PIN: ") != record["pin"]:
    raise SystemExit("Access denied.")
account = Account(record["funds"])
while True:
    match input("Type balance, deposit or withdraw: ").lower():
        case "balance":
            print(f"Available: {account.funds:,}")
        case "deposit":
            account.change_funds(1)
        case "withdraw":
            account.change_funds(-1)
        case _:
            print("Unknown command.")
    if input("Another transaction? (yes/no) ") == "no":
        break
