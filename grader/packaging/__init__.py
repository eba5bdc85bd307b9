"""Distributable archives of the grader: the students' kit and the Gradescope autograder."""
