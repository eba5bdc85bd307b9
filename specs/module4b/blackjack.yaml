title: BlackJack
files: [blackjack, black jack, bj, twenty one, "21"]
clues: [blackjack, dealer, stand, wager]
referee: blackjack.py

words:
  # Ranks. A program may also show or store a card by its number or by its points.
  ace: [ace, a, one, "11", "1", "14"]
  "2": ["2", two, deuce]
  "3": ["3", three]
  "4": ["4", four]
  "5": ["5", five]
  "6": ["6", six]
  "7": ["7", seven]
  "8": ["8", eight]
  "9": ["9", nine]
  "10": ["10", ten, t]
  jack: [jack, j, knave, knight, "10", "11"]
  queen: [queen, q, "10", "12"]
  king: [king, k, "10", "13"]
  spades: [spades, spade, s, ♠, ♤]
  hearts: [hearts, heart, h, ♥, ♡, ❤]
  diamonds: [diamonds, diamond, d, ♦, ♢, ◆]
  clubs: [clubs, club, c, ♣, ♧]
  suit_link: [of]

  opponent: [dealer, dealers, house, bank, banker, casino, croupier, their, his, delaer]
  total: [total*, score*, sum, value*, worth, point, points, pts, count]
  chips: &chips [chip*, money, cash, balance, bankroll, credit*, coin*, token*, dollar*, buck*, fund*, wallet, purse,
    winnings, bank, stack, gold, pounds, euros, account, $, £, €]
  money: *chips

  # Questions
  move: [hit, twist, card]
  hit: [hit, twist, card, cards, another card, draw, hitting, deal another, one more]
  stand: [stand, stay, stick, hold, pass, stop, standing, keep your hand, keep hand, staying, check]
  wager: [wager*, bet, bets, betting, stake*, gamble, risk, bid, ante, put down, put in, put up, put on, how many,
    how much]
  buy_in: [buy*, start with, begin with, deposit, bring*, purchase, do you have, play with, enter balance, enter your balance]
  setting: [players, people, decks, packs, hands, rounds, games]  # "How many ...?" is then no wager
  help: [split*, insurance, insure, double, doubling, surrender, even money, side bet]  # offers that are declined
  ace_value: [1 or 11, 11 or 1, 1/11, 11/1, one or eleven, eleven or one, ace, aces]

  # Outcomes
  win: [higher, better hand, best hand, closer]
  tie: [both bust, both busted, both players bust, both went over, both lose, both lost, same score, equal score]
  lose: [bust, busts, busted, bursts, burst, bursted, went over, gone over]
  cheer: [blackjack, black jack, natural]
  opponent_wins: [no win, no luck, not this time]
  broke: [out of, no more, broke, bankrupt, no chips, no money, no tokens, no coins, no cash, no funds, nothing left]
  common: [shuffling, shuffle, shuffled, dealing, dealt, deals, deck, face, hidden, hole, table, stands, stays, hits, split,
    double, insurance, surrender, minimum, reveal, twenty, suit, rank, drawn, drew]

criteria:
  wager:
    title: The player starts with 10 chips, and wagers up to all of them
    hint: Start with 10 chips, ask for a wager each round, and ask again while it is more than the player has.
    mistakes:
      start: The handout gives the player 10 chips to start.
      too_much: Put the wager question in a while loop that repeats while the wager is more than the chips.
      all_in: A wager equal to the chips is allowed. Check for < where you need <=.
  deal:
    title: Two cards for the player, and one of the dealer's face down
    hint: Show both of the player's cards and only one of the dealer's, until the player stands.
    mistakes:
      shown: >-
        Print only the dealer's first card. Keep the other back until the player stands, and the dealer's total too,
        which gives it away.
  values:
    title: Faces count 10, and aces 1 or 11
    hint: >-
      Jack, queen and king are each worth 10. Count each ace as 11, then take 10 off for one ace at a time while the
      total is over 21. If you ask for an ace's value, input() gives text, so compare the answer with "1".
    mistakes:
      no_ace: The deck needs aces, which are worth 1 or 11.
  naturals:
    title: A natural ends the round at once
    hint: Straight after the deal, test both hands for 21, before asking hit or stand. Test for both having it first.
    mistakes:
      dealer: Test the dealer's two cards for 21 as well, before the player is asked to hit or stand.
      no_ace: The deck needs aces, or there can be no natural.
  hit:
    title: The player hits or stands, and loses over 21
    hint: Ask hit or stand in a loop. After each card, end the round with the dealer winning if the total is over 21.
    mistakes:
      bust: Test for a total over 21 straight after each hit, before the scores are compared.
  showdown:
    title: After a stand both hands are scored, and the higher wins
    hint: When the player stands, print the dealer's second card and both totals, then compare the totals.
    mistakes:
      no_dealer_card: Print the dealer's face-down card after the player stands.
      dealer_total: &scores Print both totals after the player stands, worked out from all the cards in each hand.
      no_dealer_total: *scores
      no_player_total: *scores
  no_draw:
    title: The dealer keeps to two cards
    hint: In this game the dealer never hits. Take out the loop that draws to 17.
  payout:
    title: A win pays 1.5 times the wager, rounded down, and a loss costs it
    hint: On a win add int(wager * 1.5), and on a loss take the wager off. Do each once, and print the new total.
    mistakes:
      rounding: Round the winnings down with int() or //, so that the chips stay a whole number.
  ending:
    title: The game ends on quitting, or at zero chips
    hint: After each round, stop if the chips are 0. Otherwise ask whether to play again.
    mistakes:
      no_quit: Ask after every round whether to go on, and leave the loop on "no".
      no_more: Put the whole round in a while loop, so that the player can go on.
      at_zero: Set the chips once, before the loop, and leave the loop when they reach 0.
