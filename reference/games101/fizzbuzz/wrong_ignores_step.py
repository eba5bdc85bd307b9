# fails: range
"""FizzBuzz over any range, with any words."""


def fizzbuzz(start=1, end=101, step=1, pairs=(("Fizz", 3), ("Buzz", 5))):
    for number in range(start, end):
        words = ""
        for word, divisor in pairs:
            if number % divisor == 0:
                words += word
        print(words or number)


if __name__ == "__main__":
    fizzbuzz()
