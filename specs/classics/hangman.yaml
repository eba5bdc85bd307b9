title: Hangman
files: [hangman, hang man, hangman game, word guess, word guessing game]
clues: [hangman, letter, word, lives, guessed]
referee: hangman.py

words:
  letter: [letter*, guess*, character, char, alphabet]
  setting: [how many, category, theme, topic, number of]
  lives: [live*, life, attempt*, tries, try, guesses, chance*, turn*, mistake*, miss*, wrong, incorrect, errors, strikes,
    left, remaining, health, limbs]
  incidental: [lose a, lost a, lose one, lost one, loose a, lose 1, lost 1, lost life, lose life, lost an, lose an, life lost]
  won: [win, won, winner, congrat*, well done, good job, guessed the word, guessed it, got it, found the word, survived, saved, victory]
  lost: [game over, lose, lost, loose, loser, ran out, run out, out of, no more, hanged, hung, dead, die, died, better luck, failed]

criteria:
  mask:
    title: The word is hidden behind one blank for each letter
    hint: Print one blank for each letter of the word before the first guess, and do not print the word itself.
    mistakes:
      shown: Take out the line that prints the word at the start.
  reveal:
    title: A right letter appears wherever the word has it
    hint: Go through every position of the word, and keep the letters that were found before.
  lives:
    title: A wrong letter costs one life, and a right one none
    hint: Take one life only when the letter is not in the word, and print the lives or the drawing.
  repeat:
    title: A letter guessed before costs no life
    hint: Keep the guessed letters in a list or a set, and skip the rest of the turn when the letter is in it.
  win:
    title: Finding the last letter wins
    hint: After each guess, check whether any blank is left. If none is, say so and leave the loop.
  loss:
    title: Running out of lives loses
    hint: When the lives reach 0, say that the game is lost and leave the loop.
