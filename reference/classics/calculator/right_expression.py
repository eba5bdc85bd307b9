"""One expression on each line."""

print("Type an expression such as 3 + 4, or quit.")
while (line := input("Expression: ")) != "quit":
    match line.split():
        case [left, "+", right]:
            print(float(left) + float(right))
        case [left, "-", right]:
            print(float(left) - float(right))
        case [left, "*", right]:
            print(float(left) * float(right))
        case [left, "/", right]:
            print(float(left) / float(right) if float(right) else "Division by zero is undefined.")
        case _:
            print("I do not understand that.")
