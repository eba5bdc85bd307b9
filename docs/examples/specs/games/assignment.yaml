title: Games
problems: [odd_even]
