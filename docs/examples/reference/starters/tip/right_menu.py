def ask_positive(question):
    value = float(input(question))
    while value <= 0:
        value = float(input("Try again: "))
    return value


while True:
    print("1) Work out a tip")
    print("2) Quit")
    if input("Choice: ") != "1":
        break
    price = ask_positive("Price before tip: ")
    percent = float(input("Percent: "))
    print(format(price * percent / 100, ".2f"), "tip,", format(price + price * percent / 100, ".2f"), "total")
