# One override a line; for the same criterion, the last wins. After editing, run `grade override`.
# `code` is optional: it stands for the student's code as you saw it, so that a later change is flagged.
- {student: "ann", criterion: "doubler.large", verdict: "pass", comment: "Right apart from a slip", code: "3609aebd311b"}
- student: bob
  criterion: doubler.small
  verdict: pass
