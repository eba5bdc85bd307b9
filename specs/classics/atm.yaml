title: Cash machine
files: [atm, cash machine, bank, banking, atm machine, bank account]
clues: [balance, deposit, withdraw, pin]
referee: atm.py

words:
  action: [choice, option, choose, select*, transaction, operation, command]
  amount: [how much, money, sum, cash, amt, deposit*, withdraw*]
  create: [create*, opening account, open bank, open account, open an account, open a new, new account, register, sign up]
  balance: [bal*, checking money, balance, view details, enquiry, inquiry, funds, you have, you now have, available, remaining, total]
  deposit: [depo*, dipo*, deposit, credit, add money, add funds, pay in, lodge*, cash in, top up]
  withdraw: [withd*, withdraw, widraw*, widthdraw*, debit, take out, cash out]
  refusal: [insufficient, not enough, not sufficient, invalid, cannot, "can't", denied, declined, failed, exceed*]
  limit: [limit, maximum, multiple*, denomination*, at a time, per day, notes, minimum]

criteria:
  balance:
    title: A menu choice shows the balance
    hint: Offer a choice that prints the balance.
  deposit:
    title: A deposit raises the balance
    hint: Add the amount to the balance and keep the result. A function must return the new balance.
  withdraw:
    title: A withdrawal lowers the balance
    hint: Take the amount off the balance and keep the result. The whole balance may be withdrawn, so test with <=.
  overdraft:
    title: A withdrawal above the balance is refused
    hint: Compare the amount with the balance before you subtract it.
  negative:
    title: A negative amount is refused
    hint: Refuse an amount below 0, both for a deposit and for a withdrawal.
  exit:
    title: The user can do several things, then leave
    hint: Put the menu in a while loop, and offer a choice that leaves it.
