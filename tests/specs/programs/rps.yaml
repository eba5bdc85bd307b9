a plain game:
  source: &game |
    import random, secrets
    HANDS = ["rock", "paper", "scissors"]
    ours = theirs = ties = 0
    # opening
    while True:
        hand = input("Rock, paper or scissors? ").lower()
        if hand not in HANDS:
            print("Huh?")
            continue
        other = random.choice(HANDS)
        print("Computer chose", other)
        if hand == other:
            ties += 1
            print("Tie")
        elif (HANDS.index(hand) - HANDS.index(other)) % 3 == 1:
            ours += 1
            print("You win")
        else:
            theirs += 1
            print("You lose")
        print("You:", ours, "Computer:", theirs)
        if input("Play again? (y/n) ") != "y":
            break

# Ways of naming the winner
a point with no verb:
  source: *game
  edits: {You win: Your point, You lose: Computer point, Tie: No point}
the winner after the verb:
  source: *game
  edits: {You win: The win is yours, You lose: +1 for the computer, Tie: "[LOG] Winner: nobody"}
a winner who just got it:
  source: *game
  edits: {You win: You got it!, You lose: CPU got it!}
the loser is named:
  source: *game
  edits: {You win: Computer loses, You lose: Player loses, Tie: Nobody loses}
active and passive:
  source: *game
  edits: {You win: You have beaten the computer, You lose: You have been beaten by the computer}
a taunt after the verdict:
  source: *game
  edits: {You lose: Computer wins - LOSER!}
suspense, and a name that we do not know:
  source: *game
  edits: {You win: The winner is...\nYOU!, You lose: The winner is...\nHAL!, Tie: The winner is...\nnobody!}
numbered players:
  source: *game
  edits: {You win: player_1 wins, You lose: player_2 wins, '"You:", ours, "Computer:"': '"Player1:", ours, "Player2:"'}
only the winning hand:
  source: *game
  edits: {'"You win"': 'hand, "beats", other', '"You lose"': 'other, "beats", hand'}
inverted, in the first person:
  source: *game
  edits: {You win: I lost, You lose: I won, "% 3 == 1": "% 3 == 2"}
  fails: [winner]
initials and no verdict:
  source: *game
  edits: {'"Computer chose", other': '"You:", hand[0], "\nCPU:", other[0]', '"You win"': "", '"You lose"': "", '"Tie"': ""}
  fails: [winner]

# Scores
a score that reads like a name:
  source: *game
  edits: {'"You:", ours, "Computer:"': '"The score is player", ours, "computer"'}
tallies:
  source: *game
  edits: {'"You:", ours, "Computer:", theirs': 'f"W/L/D {ours}/{theirs}/{ties}"'}
ten points a win:
  source: *game
  edits: {ours += 1: ours += 10, theirs += 1: theirs += 10}
the round number is no score:
  source: *game
  edits: {'"You:", ours, "Computer:", theirs': '"Round", ours + theirs + ties, "wins", ours'}
  fails: [score]
a tie scores for one side:
  source: *game
  edits: {ties += 1: ours += 1}
  fails: [score]
totals stuck at one, with only ties declared:
  source: *game
  edits: {ours += 1: ours = +1, theirs += 1: theirs = +1, '"You win"': "", '"You lose"': "", '"Computer chose", other': ""}
  fails: [computer, winner, score]

# Asking for the hand
keys, then meanings:
  source: *game
  edits: {'input("Rock, paper or scissors? ").lower()': 'HANDS[int(input("Enter 1, 2 or 3 for rock, paper or scissors: ")) - 1]'}
labels in brackets:
  source: *game
  edits: {'input("Rock, paper or scissors? ").lower()': 'HANDS[int(input("Pick 0 (Rock), 1 (Paper), 2 (Scissors): "))]'}
bare initials:
  source: *game
  edits: {'input("Rock, paper or scissors? ").lower()': 'dict(zip("rps", HANDS)).get(input("Do you want (r,p,s)? "))'}
a menu that wants the name:
  source: *game
  edits: {"Rock, paper or scissors? ": '1.rock\n2.paper\n3.scissors\nType the name of your pick: '}
a misspelt hand:
  source: *game
  edits: {if hand not in HANDS: 'if (hand := {"scisors": "scissors", "scissors": ""}.get(hand, hand)) not in HANDS'}
  fails: [choice]
name, age and length first:
  source: *game
  edits: {"# opening": 'name = input("Username: "); int(input("How old are you? ")); int(input(f"How many rounds, {name}? "))'}
a mode menu that names the hands:
  source: *game
  edits: {"# opening": 'while input("1. Classic (Rock, Paper, Scissors)\n2. Lizard\nChoose mode (1 or 2): ") != "1": pass'}
one or two players:
  source: *game
  edits: {"# opening": 'while input("2 or 1 players? (1/2): ") == "2": input("Second name: ")'}

# The computer's hand
it never ties:
  source: *game
  edits: {other = random.choice(HANDS): "while (other := random.choice(HANDS)) == hand: pass"}
pictures, chosen after seeing ours:
  source: *game
  edits:
    random.choice(HANDS): random.choice([each for each in HANDS if each != hand])
    '"Computer chose", other': '*("\n" + ["( O )", "[___]", "8< ~"][HANDS.index(each)] for each in (hand, other))'
it takes the hands in turn:
  source: *game
  edits: {random.choice(HANDS): "HANDS[(ours + theirs + ties) % 3]"}
a remainder of a secret:
  source: *game
  edits: {random.choice(HANDS): "HANDS[secrets.randbelow(999) % 3]"}
an index past the end:
  source: *game
  edits: {random.choice(HANDS): "HANDS[random.randint(1, 3)]"}
  fails: [computer]

# Going on and quitting
the question is whether to stop:
  source: *game
  edits: {'"Play again? (y/n) ") != "y"': '"Had enough? [Y/N] ") == "Y"'}
Enter goes on, and quitting is confirmed:
  source: *game
  edits: {'"Play again? (y/n) ") != "y"': '"Hit Enter to keep playing, or type quit: ") == "quit" and input("Sure? (yes/no) ") == "yes"'}
the keys stand above the question:
  source: *game
  edits: {'input("Play again? (y/n) ") != "y"': 'int(input("To continue enter 1\nTo quit enter 0\nWhat do you want? ")) == 0'}
n is for a new game:
  source: *game
  edits: {'"Play again? (y/n) ") != "y"': '"Press n for new game or e for exit: ") == "e"'}
its own words for yes and no:
  source: *game
  edits: {'(y/n) ") != "y"': '(aye/nay) ") == "nay"'}
a question that does not say which way it goes:
  source: *game
  edits: {'"Play again? (y/n) ") != "y"': '"Flee? (y/n) ") == "y"'}
yes quits:
  source: *game
  edits: {'!= "y"': '== "y"'}
  fails: [replay]
it asks only after a win:
  source: *game
  edits: {if input("Play again: if (HANDS.index(hand) - HANDS.index(other)) % 3 == 1 and input("Play again}
  fails: [replay]
a quit word that is never announced:
  source: *game
  edits: {'input("Play again? (y/n) ") != "y"': "False", 'print("Huh?")': 'if hand == "ciao": break'}
  review: [replay]

# Verdicts that mislead
the verdict follows the hidden hand alone:
  source: *game
  edits:
    '"Computer chose", other': ""
    hand == other: other == "rock"
    (HANDS.index(hand) - HANDS.index(other)) % 3 == 1: other == "paper"
  fails: [computer, winner]
only the lead is told:
  source: *game
  edits:
    '"You win"': ""
    '"You lose"': ""
    '"Tie"': ""
    '"Computer:", theirs': '"Computer:", theirs, "\nLead:", ["both", "you", "computer"][(ours > theirs) - (ours < theirs)]'
  fails: [winner]
a misspelt tie, and no score to check it by:
  source: *game
  edits: {Tie: It is a drow, 'print("You:", ours, "Computer:", theirs)': ""}
  fails: [score]
a verdict made of words that are used elsewhere:
  review: [winner]
  source: *game
  edits: {Computer chose: Mine is, You win: That is yours, You lose: That is mine}
verdicts that we cannot read, and one wrong pairing:
  source: *game
  edits: {You win: You came first, You lose: You came last, "% 3 == 1": '% 3 == 1 and hand != "paper"'}
  fails: [winner]
a pairing is called invalid:
  source: *game
  edits: {'print("You win")': 'print("You win" if hand != "paper" else "That is not a valid entry")'}
  fails: [winner]
a bare result after both hands:
  source: *game
  edits: {'print("Computer chose", other)': 'print("Computer chose", other, "the result is", end=" ")', You win: win, You lose: lose}
the prompt's numbers are no score:
  source: *game
  edits:
    'input("Rock, paper or scissors? ").lower()': 'HANDS[int(input("0 for rock, 1 for paper, 2 for scissors: "))]'
    'print("You:", ours, "Computer:", theirs)': ""
    'input("Play again? (y/n) ") != "y"': ours + theirs + ties == 2
  fails: [score, replay]
the rules in a banner, and no hands in the prompt:
  source: *game
  edits:
    "# opening": print("Rock beats scissors, paper beats rock, scissors beat paper.")
    "Rock, paper or scissors? ": "What do you throw? "
verdicts that differ only in the order of their words:
  review: [winner]
  source: *game
  edits: {'"You win"': '"Your hand topped their", other', '"You lose"': '"Their hand topped your", hand'}
