"""The code that runs inside the sandbox. It uses only the standard library, and knows nothing of specs or grades.

zygote (one per grader process) -> parent (one per submission) -> child (one per run)

After a fork, each page that the parent or the child touches costs a page fault, and those faults are most of the cost
of a run. So whatever runs share is computed before the fork, and the code on the path of each run is kept short.
"""
