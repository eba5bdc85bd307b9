# The English that `grade new` uses to write a spec. Grading never reads this file.

# If a solution uses a phrase of a group, the spec lists the whole group. The first phrase names the concept.
synonyms:
  - [first, 1st, num1, number 1, number one, value 1]
  - [second, 2nd, num2, number 2, number two, value 2, next number, another number, other number]
  - [third, 3rd, num3, number 3, number three, value 3]
  - [operation, operator, operations, symbol, sign, calculation]
  - [choice, mode, direction, action, option]
  - [text, message, sentence, phrase, string, word, plaintext]
  - [shift, key, offset, rotation, displacement, shifts]
  - [weight, weigh, mass, kg, kilograms]
  - [height, tall]
  - [width, breadth, wide]
  - [age, old]
  - [bill, check, meal, cost, price, subtotal]
  - [percent, percentage, "%", rate]
  - [people, persons, friends, guests, split]
  - [score, mark, marks]
  - [nickels, nickel, nickles, nickle]
  - [pennies, penny]
  - [result, answer, equals]
  - [money, profit, cash, funds]
  - [add, "+", addition, plus, sum]
  - [subtract, "-", subtraction, minus, sub, difference]
  - [multiply, "*", multiplication, times, mul, product]
  - [divide, /, division, div, quotient]
  - [power, "**", ^, exponent]
  - [remainder, "%", modulo, modulus, mod]
  - [encode, encrypt, encoding, encryption, encrypting]
  - [decode, decrypt, decoding, decryption, decrypting]
  - [valid, accepted, acceptable, strong, good, secure]
  - [invalid, rejected, weak, insecure]
  - [normal, healthy, ideal]
  - [underweight, under weight, thin]
  - [overweight, over weight]
  - [obese, obesity]
  - [not enough, insufficient, not sufficient, not have enough, out of, too little]
  - [not leap, common year]
  - [not prime, composite]
  - [quit, "off"]

# Realistic answers to a prompt that has all the words of a key. The first key that matches is used.
# Numbers outside their range are used only at a boundary of the solution's behaviour.
numbers:
  year: [2023, 2024, 1900, 2000, 1600, 2400]
  height cm: [175, 160, 200, 140]
  height centimeters: [175, 160, 200, 140]
  height inches: [68, 60, 76]
  height m: [1.75, 1.6, 2, 1.4]
  height meters: [1.75, 1.6, 2, 1.4]
  height metres: [1.75, 1.6, 2, 1.4]
  weight pounds: [154, 100, 190, 280]
  weight lbs: [154, 100, 190, 280]
  weight: [70, 45, 85, 130]
  age: [30, 8, 15, 70, 1, 100]
  percent: [15, 10, 12, 1, 100]
  bill: [120, 84.5, 47, 1, 1000]
  people: [4, 3, 1, 10]
  shift: [3, 7, 13, 1, 25]
  score: [75, 42, 93, 0, 100]
  month: [3, 11, 1, 12]

# Answers to a prompt for free text. The empty key is the default.
texts:
  password: ["Tr7@vkQz2#mw", "B4!x"]
  email: [sam@example.com, sam.example.com]
  letter: [e, t, z, A]
  "": [hello, "lazy fox jumps", level, "Quiz Box, 42!", noon, area]

# Words that distinguish no prompt or result from another.
stop_words: >-
  a also an and are as at be been by can check choose comes did do does each enter for from give has have here how i in
  input is it its like many me much must my need of on or our pick please press quit select should so sorry that the
  then there this to type up us want was we were what when which will with would you your
