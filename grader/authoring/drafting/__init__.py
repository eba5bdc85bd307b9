"""`grade new`: explores a solution, infers cases from its runs, and keeps those that kill its mutants."""
