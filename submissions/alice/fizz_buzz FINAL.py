# Question 1, with both extensions


def fizzbuzz(start=1, end=101, step=1, rules={"Fizz": 3, "Buzz": 5}):
    for n in range(start, end, step):
        line = ""
        for word in rules:
            if n % rules[word] == 0:
                line = line + word
        if line == "":
            print(n)
        else:
            print(line)


if __name__ == "__main__":
    fizzbuzz()
