"""A numbered menu before the operands, and results to two decimals."""

from operator import add, mul, sub, truediv

OPERATIONS = {1: ("+", add), 2: ("-", sub), 3: ("x", mul), 4: ("/", truediv)}


def run_calculation(symbol, function):
    left = float(input("Enter a number: "))
    right = float(input("Enter another number: "))
    try:
        print(f"{left:g} {symbol} {right:g} = {function(left, right):.2f}")
    except ZeroDivisionError as error:
        print("Error:", error)


while (choice := int(input("[1] Add\n[2] Subtract\n[3] Multiply\n[4] Divide\n[0] Quit\n> "))) != 0:
    if choice in OPERATIONS:
        run_calculation(*OPERATIONS[choice])
