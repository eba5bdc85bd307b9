title: Calculator
files: [calculator, calc, simple calculator, basic calculator]
clues: [calculat, subtract, multipl, divi, operat]
referee: calculator.py

words:
  first: [number*, num, value, operand, integer, digit, 1st, "no"]
  second: [number*, num, value, operand, integer, digit, 2nd, "no"]
  operation: [operat*, op, choice, option, sign, symbol, select*, choose, action]
  setting: [how many]
  add: ["+", add*, addition, plus, sum]
  subtract: ["-", sub*, subtract, subtraction, minus, difference]
  multiply: ["*", multi*, multiply, multiplication, mul, mult, times, product, ×]
  divide: ["/", div*, divide, division, devi*, quotient, ÷]
  result: [result*, answer, "=", equals, total, sum, difference, product, quotient, output]

criteria:
  operations:
    title: The four operations are right
    hint: Convert both numbers, keep them in the order typed, and divide with / rather than //.
  decimals:
    title: Decimal numbers work
    hint: Read both numbers with float(), not int().
  zero:
    title: Dividing by zero gives a message
    hint: Test whether the second number is 0 before you divide, and print a message in place of a result.
  unknown:
    title: An unknown operation gives no result
    hint: End the if and elif branches with an else that prints a message.
  repeat:
    title: The user can calculate again or quit
    hint: Put the calculation in a while loop, and offer a way to leave it.
