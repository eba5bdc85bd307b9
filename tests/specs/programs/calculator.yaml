a plain calculator:
  source: &calculator |
    import operator
    OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
    def ask():
        a = float(input("First number: "))
        b = float(input("Second number: "))
        sign = input("Operation (+ - * /): ")
        return a, sign, b
    while True:
        a, sign, b = ask()
        if sign not in OPERATIONS:
            print("Unknown operation.")
        elif sign == "/" and b == 0:
            print("You cannot divide by zero.")
        else:
            result = OPERATIONS[sign](a, b)
            print("Result:", result)
        if input("Again? (y/n) ") != "y":
            break

# Inputs
the operation first, as a word:
  source: *calculator
  edits:
    "    sign = input(\"Operation (+ - * /): \")\n": ""
    "def ask():": "def ask():\n    sign = input('add, subtract, multiply or divide? ')"
    '"+"': '"add"'
    '"-"': '"subtract"'
    '"*"': '"multiply"'
    '"/"': '"divide"'
a numbered menu after the operands:
  source: *calculator
  edits: {"Operation (+ - * /): ": '1. Add\n2. Subtract\n3. Multiply\n4. Divide\nChoice: ', '"+"': '"1"', '"-"': '"2"', '"*"': '"3"', '"/"': '"4"'}
one prompt for both operands:
  source: *calculator
  edits: {First number: Enter a number, Second number: Enter a number}
an expression that needs spaces:
  source: *calculator
  edits: {"a, sign, b = ask()": 'a, sign, b = input("Enter a calculation, such as 1 + 2: ").split(); a, b = float(a), float(b)'}
a question that reverses yes and no:
  source: *calculator
  edits: {'"Again? (y/n) ") != "y"': '"Do you want to exit? (yes/no) ") == "yes"'}

# Output
a result among echoed operands and a keypad:
  source: *calculator
  edits: {'"Result:", result': 'f"| 7 8 9 |\n| 4 5 6 |\n| 1 2 3 |\n{a} {sign} {b} = {result:.2f}"'}
a bare result:
  source: *calculator
  edits: {'"Result:", result': 'f"{result:g}"'}
a caught error that looks like a crash:
  source: *calculator
  edits: {You cannot divide by zero.: "ZeroDivisionError: float division by zero"}
silence at an unknown operation:
  source: *calculator
  edits: {'print("Unknown operation.")': pass}

# Faults
one wrong operation:
  source: *calculator
  edits: {operator.mul: operator.add}
  fails: [operations]
a difference that is never negative:
  source: *calculator
  edits: {operator.sub: "lambda a, b: abs(a - b)"}
  fails: [operations]
decimals in the first operand only:
  source: *calculator
  edits: {"b = float": "b = int"}
  fails: [decimals]
silence at a division by zero:
  source: *calculator
  edits: {'print("You cannot divide by zero.")': pass}
  fails: [zero]
a result for an unknown operation:
  source: *calculator
  edits: {'"Unknown operation."': '"Result:", 0.0'}
  fails: [unknown]
a condition that is always true:
  source: *calculator
  edits: {'!= "y"': '!= "y" or "Y"'}
  fails: [repeat]
