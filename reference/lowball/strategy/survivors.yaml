- why: >-
    The handout sets no one right strategy. A mutant that survives has picked legally in every game played, beaten the random
    opponent and responded to the game, which is all that is asked. It is another strategy, and perhaps a weaker one.
