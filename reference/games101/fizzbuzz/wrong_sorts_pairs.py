# fails: pairs
"""FizzBuzz over any range, with any words."""


def fizzbuzz(start=1, end=101, step=1, pairs=(("Fizz", 3), ("Buzz", 5))):
    for number in range(start, end, step):
        words = ""
        for word, divisor in sorted(pairs, key=lambda pair: pair[1]):
            if number % divisor == 0:
                words += word
        print(words or number)


if __name__ == "__main__":
    fizzbuzz()
