- lines: ['print("That is not', continue]
  why: The handout says nothing of answers that are no hand.
- lines: input("Press Enter
  why: The pause is the student's own touch.
- lines: margin =
  breaks_rule: true
  why: >-
    The verdicts are right for some way of naming the three pictures. A program that neither names the computer's hand nor
    draws the player's in the same way gives the grader nothing to tell which picture is which.
