print("*** Table 7, open 24 hours ***")
rate = float(input("What share of the bill will you tip, in % (e.g. 15)? ")) / 100
while True:
    meal = float(input("And what did the meal cost? "))
    if meal > 0:
        break
    print("Nobody eats for free.")
print("Altogether you owe %.2f, of which %.2f is the gratuity." % (meal * (1 + rate), meal * rate))
