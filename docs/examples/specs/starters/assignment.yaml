title: Starters
problems: [tip, word_count, guess]
placement:
  topics:
    - {title: Input and arithmetic, shown_by: [tip.amounts, tip.cents, tip.refusal]}
    - {title: Files and dictionaries, shown_by: [word_count.totals, word_count.commonest]}
    - {title: Loops and chance, shown_by: [guess.range, guess.hints, guess.count]}
