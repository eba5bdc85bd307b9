title: Initials
criteria:
  initials:
    title: It prints the initials of its arguments, and nothing else
    cases:
      - {args: [grace, hopper], expect: {output: G.H., exact: true, exit_code: 0}}
      - {args: [alan], expect: {output: A., exact: true}}
  usage:
    title: Without arguments, it explains and fails
    cases:
      - expect: {matches: "(?i)usage|at least one", exit_code: nonzero}
