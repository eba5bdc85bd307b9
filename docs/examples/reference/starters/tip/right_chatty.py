name = input("Hello! What is your name? ")
again = "y"
while again == "y":
    print(f"{name}, how much was the check?")
    check = float(input("> "))
    if check <= 0:
        print("That can't be right.")
        continue
    print("How generous do you feel, as a percentage?")
    generosity = float(input("> "))
    input("Press Enter to see the damage...")
    extra = check * generosity / 100
    print(f"On {check:.2f} at {generosity:g}%, leave {extra:.2f} and pay {check + extra:.2f} in all.")
    again = input("Another table? (y/n) ")
