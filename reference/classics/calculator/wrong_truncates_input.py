# fails: decimals
while True:
    first = float(input("First number: "))
    operator = input("Operator (+, -, *, /): ")
    second = int(float(input("Second number: ")))
    if operator == "+":
        print("Result:", first + second)
    elif operator == "-":
        print("Result:", first - second)
    elif operator == "*":
        print("Result:", first * second)
    elif operator == "/":
        if second == 0:
            print("Cannot divide by zero.")
        else:
            print("Result:", first / second)
    else:
        print("Unknown operator.")
    if input("Calculate again? (y/n) ") != "y":
        break
