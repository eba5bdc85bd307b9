title: Tip calculator
files: [tip, tip calculator]
words:
  bill: [check, meal, cost, price, subtotal]
  percent: [percentage, "%", rate, tip, gratuity]
  tip: [gratuity, leave]
  total: [altogether, in all, pay, due]
criteria:
  amounts:
    title: The tip and the total are right
    points: 3
    hint: The tip is the bill times the percentage, divided by 100.
    cases:
      - answers: {bill: 50, percent: 15}
        expect: {numbers: {tip: 7.50, total: 57.50}}
      - answers: {bill: 82.40, percent: 12.5}
        expect: {numbers: {tip: 10.30, total: 92.70}}
        hint: Read both answers with float(), not int().
      - answers: {bill: 0.50, percent: 0}
        expect: {numbers: {tip: 0.00, total: 0.50}}
      - answers: {bill: <5.00..300.00>, percent: <5..30>}
        generate: {count: 5, keep: [tip, total]}
        hidden: true
  cents:
    title: Money has two decimals
    hint: Try f"{tip:.2f}".
    cases:
      - answers: {bill: 40, percent: 20}
        expect: {numbers: {tip: 8.00, total: 48.00}, decimals: 2}
  refusal:
    title: A bill of zero or less is refused
    hint: Ask in a while loop until the bill is above zero.
    cases:
      - answers: {bill: 30, percent: 10}
        rejects: {bill: [-12, 0]}
