# The English that any console program may use: a concept, and the phrases that mean it, likeliest first.
# Case and accents do not matter, the longest phrase wins, and a final * stands for any ending.

# Answers
"yes": ["yes", "y", yeah, yep, sure, ok, okay, "true"]
"no": ["no", "n", nope, nah, "false"]
go_on: [continue, again, another, more, replay, rematch, restart, retry, next, keep, carry on, go on, new game,
  new round, new hand, new set, resume, repeat, proceed, still]
quit: [quit, exit, quite, logout, log out, stop, end, quits, exits, stops, done, finish, finished, leave, bye, goodbye, close, cash out, walk away, give up, enough,
  terminate, cancel, escape, esc, quitting, exiting, ending, stopping, retire, go home, call it]
start: [play, start, begin, ready, new game, deal, go, playing, game on, sit down, join]

# Kinds of question
asks_name: [name, names, nickname, username, who are you, call you, who is playing, who's playing, who is,
  "who's", who will, who dares, introduce yourself]
asks_count: [how many, how old, age, number of, best of, best out of, first to, play to, play up to, how long, winning score,
  target score, points to win, score to win, score limit, no of, rounds, max score, maximum score]
asks_players: [how many players, number of players, players, how many people]
alone: [computer, cpu, bot, ai, single, solo, singleplayer, one player, 1 player, 1p, pvc, pve]
together: [two player*, 2 player*, 2p, pvp, multiplayer, multi player, multi, human, friend, player vs player, another player]
asks_pin: [pin, pincode, password, passcode, pass code, secret code]
asks_account: [account number, account no, acc no, acc number, card number, id, username, user name, log in, login,
  sign up, sign in]
setting: [difficulty, level, mode]
money: [amount, money, balance, deposit]
expression: [expression, equation, formula, calculation to, your calculation, a calculation, type calculation,
  enter calculation]
row: [row, rows, line, y]
column: [column, columns, col, cols]
comma: [comma, commas]
other_count: [correct guesses, right guesses, correct letters, letters, score, best, record]
farewell: [thanks, thank you, bye, goodbye, see you]
size: [size, dimension*]
symbol: [symbol, marker, mark, token, piece, character, sign, x or o, o or x, x/o]
comparison: [than]
range_link: [to, and, "-", "–", through, till, until, "..", "&"]
asks_whether: [do you, would you, will you, are you, shall, should, want, wanna, wish, is there, are there, is that,
  have you, can you, care, ready, like to, fancy]
asks_which: [what, which, how many, how much, where, who, choose, pick, select]
file: [file, files, filename, filepath, path]
confirm: [sure, confirm, really, certain]
help: [rules, instructions, help, tutorial, how to play, explanation, explain, history, statistics, stats]
key_verb: [type, enter, press, input, write, say, key in, typing, entering, pressing]
key_link: [for, to, if, is, means, when]
enter_key: [press enter, hit enter, press return, hit return, press the enter, hit the enter, enter key, return key,
  push enter, click enter, tap enter, just enter, enter to, any key, any button, blank, empty, enter nothing,
  type nothing, nothing to, <enter>, "[enter]", (enter), "'enter'", '"enter"', <return>, enter for, enter when]
anything_else: [anything else, any other, something else, otherwise, anything but, else to, anything to, any key]
one_line: [separated, separate, seperated, separating, comma, commas, spaces, one line]
no_value: [non-num*, nonnum*, non num*, non-int*, non-digit, letter, letters, any word, a word, any char*, any text,
  not a number, "isn't a number", other than a number]
no_answer: [nothing, without, no value, no number, no input, no entry, return, enter alone, enter only, only enter,
  enter again, enter twice, enter if, enter once, on its own, by itself, pressing enter, hitting enter, newline, null]
end_of_input: [ctrl, control-d, control+d, eof]
either: [or]
both: [and, but, so, while, whereas]
complaint: [invalid, not valid, not a valid, isn't valid, isn't a valid, try again, wrong, incorrect, error, unknown,
  unrecogni*, not recogni*, not an option, not a number, not allowed, don't understand, didn't understand,
  do not understand, don't know, check your spelling, a valid, illegal, out of range, can't, cannot, must]

# Who is meant
player: [you, your, yours, "you're", "you've", player, players, user, users, human, humans, u, ur, player 1,
  player one, p1, yourself, person, humanity]
opponent: [computer, computers, comp, cpu, bot, ai, a.i, pc, com, opponent, opponents, enemy, machine, machines, robot,
  system, program, python, rival, player 2, player two, p2, your opponent, your enemy, your rival, computer player,
  he, she, they]
player1: [player 1, player one, player1, "player #1", p1, first player, player a]
player2: [player 2, player two, player2, "player #2", p2, second player, player b]
speaker: [i, me, my, mine, "i'm", "i've"]

# What happened
win: [win, wins, won, winner, winn, winns, winners, victor*, champion, triumph*, prevail*, gets a point, get a point,
  got a point, gets the point, get the point, gets one point, get one point, got 1 point, get 1 point, gets 1 point, gain, gains, gained, earn, earns, earned,
  score a, scored, scores, takes the, take the, takes this, take this, takes it, take it, got it, gets it, got this, got that, took the, took this, "+1"]
win_for: [point, goes to, go to, point for, point to, points for, points to, one for, winner is, winner was, "winner:", "winner :",
  win for, won by, victory for, victory to, winner of this round is, "winner =", "winner -"]
lose: [lose, loses, lost, loose, looses, loser, looser, loss, losses, losed, loosed, lossed, been beaten, are beaten, got beaten,
  were beaten, been defeated,
  are defeated, were defeated, got defeated, was defeated, is defeated, got beat, failed]
beat: [beat, beats, beaten, defeats, defeated, crush*, smash*, cover*, cut, cuts, wrap*, break*, blunt*, destroy*, outsmart*,
  outplay*, bested, trump*, slice*, shred*]
passive: [by]
player_wins: [got me]  # a phrase that says both who and what
opponent_wins: [got you, gotcha, defeat]
tie: [tie, tied, ties, draw, drawn, push, stalemate, deadlock, dead heat, standoff, stand-off, no winner, no winners,
  both win, both won, tye, it's a match, its a match, tie game, game tie, match draw]
nobody: [nobody, no one, no-one, noone, none, neither, no body]
level: [level, drew, draws, even, equal*, same, no points, no point, both, jinx]
cheer: [congrat*, well done, good job, nice, great, yay, hooray, hurray, awesome, bravo, woohoo]
pity: [sorry, unlucky, better luck, too bad, bad luck, oh no, tough luck, alas, unfortunately, oops]
negation: [not, never, "didn't", "don't", "haven't", "doesn't", didnt, dont, "can't", cannot]
overall: [overall, match, series, tournament, final, in total, so far, streak, in a row, the game, this game]
supposing: [if, whoever, first to, to win, will, would, when, unless, can you, try to, who]
ordinal: [round, game, set, turn]
score: [score, scores, point, points, pts, total, totals, tally, scoreboard]

# In a translation: its own words that have a meaning above, which they then lose.
false_friends: []

# Everyday words, by which a program is known to be in this language.
common: [a, about, above, add, added, after, against, all, already, also, always, am, amount, an, answer, any, anything,
  are, as, ask, at, available, away, back, bad, be, because, been, before, being, below, best, better, between, big, black,
  both, by, calculate, calculated, calculator, can, card, cards, change, check, choice, choices, chose, chooses, chosen,
  clear, come, command, complete, correct, could, count, current, currently, data, day, decide, did, difference, different,
  display, do, does, down, each, either, else, entered, entry, every, far, few, file, first, five, following, found, four,
  from, fun, game, games, get, gets, give, given, go, goes, going, good, got, grade, grades, guess, had, hand, hands,
  has, have, hello, here, hi, high, higher, highest, his, hope, how, in, integer, integers, into, it, its, just, key,
  know, last, least, left, less, let, lets, letter, level, like, line, list, little, look, low, lower, lowest, luck, made,
  main, make, many, max, may, menu, min, mode, money, most, move, moves, much, need, negative, new, none, nothing, now,
  number, numbers, of, "off", "on", once, one, only, option, options, other, our, out, output, over, per, picked, picks, place,
  played, plays, please, position, positive, print, put, question, random, range, read, remaining, result, results, right,
  round, run, second, see, selected, selection, set, show, showing, shows, so, some, something, soon, sum, take, tell,
  test, than, thank, thanks, that, the, their, them, then, there, these, thing, think, this, those, three, threw, through,
  throw, throws, time, times, today, too, top, tries, try, turn, two, under, until, up, us, use, used, using, valid,
  value, values, versus, very, vs, wait, was, way, we, weapon, welcome, well, went, were, where, whole, why, with,
  without, word, words, work, world, worth, year, yet, zero]
