# fails: zero
while True:
    first = float(input("First number: "))
    operator = input("Operator (+, -, *, /): ")
    second = float(input("Second number: "))
    if operator == "+":
        print("Result:", first + second)
    elif operator == "-":
        print("Result:", first - second)
    elif operator == "*":
        print("Result:", first * second)
    elif operator == "/":
        if second == 0:
            print("Result:", 0)
        else:
            print("Result:", first / second)
    else:
        print("Unknown operator.")
    if input("Calculate again? (y/n) ") != "y":
        break
