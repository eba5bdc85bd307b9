title: Module 4B
problems: [really_mean_it, moving_target, blackjack]

levels:
  deadline_name: the end of Cycle 4
  deadline: ""  # its last day, as 2030-06-28; or give --deadline
  ladder:
    - {title: 5 (Excellence), complete: [really_mean_it, blackjack], standards: true, within_hours: 50}
    - {title: 4 (Advanced), complete: [really_mean_it, blackjack], standards: true, by_deadline: true}
    - {title: 3 (Proficient), complete: [really_mean_it], by_deadline: true}
  otherwise: Not yet proficient

# The handout does not list its standards. Each key but `header` is a ruff rule, and counts as one kind of finding.
standards:
  allowed_kinds: 3
  line_length: 100
  rules:
    header: Begin the file with a comment or docstring that says what the program does
    N801: Write a class's name in CapitalisedWords
    N802: Write a function's name in lower_case_with_underscores
    N803: Write a parameter's name in lower_case_with_underscores
    N806: Write a local variable's name in lower_case_with_underscores
    N816: Write a global variable's name in lower_case_with_underscores
    E741: This name is easily misread as a digit
    A001: This name hides something that is built into Python
    F401: This import is never used
    F841: This variable is given a value that is never used
    F811: This name is defined again before the first one is used
    F403: Import the names that you need, not `*`
    E501: This line is too long
    E701: Put the body of this block on a line of its own
    E702: Put each statement on a line of its own
    E722: Say which error this `except` expects

errata:
  - says: The last set of the MovingTarget sample (target 41, guesses 20 and 88) earns 16, and the game ends 74 to 58.
    trouble: The guesses are 21 and 47 away, which differ by 26.
    ruling: That set earns 26, and the game ends 84 to 58.
  - says: A BlackJack player who is beaten loses all their chips.
    trouble: That may mean the wager, or every chip held.
    ruling: Both readings pass, if the program keeps to one. The report says which it took.
  - says: A BlackJack win earns 1.5 times the wager.
    trouble: The stake may or may not be part of that.
    ruling: Both readings pass, if the program keeps to one. Winning a wager of 5 from 10 chips leaves 17 or 12.
