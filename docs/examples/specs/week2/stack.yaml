title: A stack
criteria:
  order:
    title: The last item in is the first out
    points: 3
    partial: true
    cases:
      - {call: ["stack = Stack()", "stack.push(4)", "stack.pop()"], expect: {returns: 4}}
      - {call: ["stack = Stack()", "stack.push(4)", "stack.push(7)", "stack.pop()"], expect: {returns: 7}}
      - {call: "Stack().pop()", expect: {raises: IndexError}}
