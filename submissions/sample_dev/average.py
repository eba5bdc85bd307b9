"""Averages numbers."""

total = 0
count = 0
while True:
    text = input("Number: ")
    if text == "stop":
        break
    total += float(text)
    count += 1
print("The average is %.2f" % (total / count))
