# One override a line; for the same criterion, the last wins. After editing, run `grade override`.
# `code` is optional: it stands for the student's code as you saw it, so that a later change is flagged.
- {student: "ann", criterion: "doubler.large", verdict: "pass", comment: "Agreed", code: "3609aebd311b"}
- {student: "ann", criterion: "adder.two", verdict: "fail", comment: "Copied", code: "6169c41a99a7"}
- {student: "bob", criterion: "doubler.large", verdict: "pass", code: "3609aebd311b"}
- {student: cy, criterion: doubler.large, verdict: pass}
