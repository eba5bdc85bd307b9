# Each is a reference (`like`) or a `source`, with any `edits`, and names what it `fails` or leaves for `review`.
rps/reseeds every round.c: {like: right.c, edits: {"int computer =": "srand(time(NULL)); int computer ="}}
rps/never seeds.c: {like: right.c, edits: {"srand(time(NULL));": ""}}
rps/written for Windows.c:
  like: right.c
  edits:
    "<time.h>": "<time.h>\n#include <conio.h>\n#include <windows.h>"
    "int main(void)": "void main()"
    'scanf("%d"': 'scanf_s("%d"'
    'scanf(" %c", &again);': 'fflush(stdin); scanf("%c", &again);'
    'printf("Play again': 'Sleep(9000); getch(); system("cls"); printf("Play again'
rps/asks by key.c: {like: right.c, edits: {"<time.h>": "<time.h>\n#include <conio.h>", 'scanf(" %c", &again);': "again = getche();"}}
rps/holds its window open.c: {like: right.c, edits: {"return 0;": 'puts("Thanks!"); getchar(); getchar();'}}
rps/a word plays out the rounds.c:
  like: right.c
  fails: [replay]
  edits:
    "while (again == 'y') {\n        int player = 0;": "for (int round = 0, player = 0; round < 5; round++) {"
    "while (player < 1 || player > 3) {": "{"
    'printf("Play again? (y/n) ");': ""
    'scanf(" %c", &again);': ""
rps/luck that cannot be seeded.c:
  like: right.c
  either: [review, pass]
  edits: {"srand(time(NULL));": 'FILE *noise = fopen("/dev/urandom", "r");', "rand() % 3": "fgetc(noise) % 3"}
rps/a pause that skips blank lines.cpp:
  like: right.cpp
  edits: {"    char key;": "    char key;\n    std::cout << \"Press any key to start\\n\";\n    std::cin >> key;"}
rps/a pause with no prompt.c: {like: right.c, edits: {'printf("Play again': 'getchar(); getchar(); printf("Play again'}}
rps/crypto and a browser.js:
  like: right.js
  edits:
    'require("readline").createInterface({ input: process.stdin, output: process.stdout })':
      "{ question: (text, next) => next(window.prompt(text)), close() {} }"
    "Math.floor(Math.random() * 3)": 'require("crypto").randomInt(3)'

really_mean_it/Visual C++.cpp:
  like: right.cpp
  edits:
    "#include <string>": '#include "stdafx.h"'
    "int main()": "void main()"
    "double total = 0;": "double total; std::vector<double> unused;"
really_mean_it/the line break answers for the user.c: {like: right.c, edits: {'" %c"': '"%c"'}, fails: [average, sentinel]}
really_mean_it/spins on anything but a whole number.c:
  fails: [average, sentinel]
  source: |
    #include <stdio.h>
    int main() {
        int number = 0, total = 0, count = -1;
        for (; number != 4242; count++) {
            total += number;
            printf("Number: ");
            scanf("%d", &number);
        }
        printf("Average: %.2f\n", 1.0 * total / count);
    }
really_mean_it/a silent read after a menu.c:
  like: right.c
  edits:
    "while (more == 'y') {": |-
      while (puts("1. Add a number\n2. Show the average and quit"), scanf(" %c", &more), more != '2') {
    'printf("Number: ");': "if (more != '1') continue;"
    "printf(\"Is there another? (y/n) \");\n        scanf(\" %c\", &more);": ""
really_mean_it/reads to the end.js:
  source: |
    console.log("Enter numbers, one per line. Finish with Ctrl+D.");
    const all = require("fs").readFileSync(0, "utf8").trim().split("\n").map(Number);
    console.log((all.reduce((a, b) => a + b) / all.length).toFixed(2));

grid/by argument.c:
  fails: &no_extension [players, collisions]
  source: &grid |
    #include <stdio.h>
    int main(int count, char **words) {
        FILE *file = fopen(words[1], "r");
        int x, y;
        char way[99];
        fscanf(file, "%d,%d", &x, &y);
        while (fscanf(file, "%s", way) == 1) {
            x += (*way == 'r' && x < 9) - (*way == 'l' && x > 0);
            y += (*way == 'd' && y < 9) - (*way == 'u' && y > 0);
        }
        for (int cell = 0; cell < 100; cell++) printf("%c%s", cell == 10 * y + x ? '@' : '-', cell % 10 == 9 ? "\n" : "");
    }
grid/on the student's desktop.c: {source: *grid, fails: *no_extension, edits: {"words[1]": '"C:\\Users\\sam\\level.map"'}}
grid/adds the suffix.c:
  source: *grid
  fails: *no_extension
  edits:
    "<stdio.h>": "<stdio.h>\n#include <string.h>"
    'FILE *file = fopen(words[1], "r");':
      'char name[99]; printf("File: "); scanf("%s", name); FILE *file = fopen(strcat(name, ".txt"), "r");'

fizzbuzz/takes its bounds.c:
  review: [pairs]
  source: &fizzbuzz |
    #include <stdio.h>
    #include <stdlib.h>
    void play(int start, int end, int step) {
        for (int n = start; step > 0 ? n <= end : n > end; n += step)
            printf(n % 15 == 0 ? "FizzBuzz\n" : n % 3 == 0 ? "Fizz\n" : n % 5 == 0 ? "Buzz\n" : "%d\n", n);
    }
    int main(int argc, char **argv) {
        if (argc == 4) play(atoi(argv[1]), atoi(argv[2]), atoi(argv[3]));
        else play(1, 100, 1);
    }
fizzbuzz/cannot count down.c: {source: *fizzbuzz, edits: {"step > 0 ?": "1 ?"}, fails: [range], review: [pairs]}
fizzbuzz/shows a countdown.c: {source: *fizzbuzz, edits: {"if (argc == 4) play(atoi(argv[1]), atoi(argv[2]), atoi(argv[3]));\n    else play(1, 100, 1);": "play(1, 100, 1); puts(\"Back\"); play(100, 0, -1);"}, review: [pairs]}
fizzbuzz/shows neither.c: {source: *fizzbuzz, edits: {"argc == 4": "0"}, review: [range, pairs]}

moving_target/against the computer.c:
  source: &target |
    #include <stdio.h>
    #include <stdlib.h>
    #include <time.h>
    int main() {
        char name[30];
        int ours = 0, theirs = 0, guess, choice;
        srand(time(0));
        printf("Your name: ");
        scanf("%s", name);
        for (int round = 1, rounds = rand() % 9 + 2; round <= rounds; round++) {
            printf("Round %d\n", round);
            do {
                int target = rand() % 100 + 1, rival = rand() % 100 + 1;
                printf("Guess (1-100): ");
                scanf("%d", &guess);
                printf("Computer guesses %d\nTarget: %d\n", rival, target);
                int margin = abs(rival - target) - abs(guess - target);
                if (margin < 0) {
                    theirs -= margin;
                    printf("Computer scores %d\n", -margin);
                    choice = rand() % 2 + 1;
                } else {
                    ours += margin;
                    printf("%s scores %d\n1) another set 2) end round: ", name, margin);
                    scanf("%d", &choice);
                }
            } while (choice == 1);
        }
        printf("Totals: %s %d, Computer %d\n", name, ours, theirs);
        printf("%s wins\n", ours > theirs ? name : ours < theirs ? "Computer" : "Nobody");
    }
moving_target/target from zero.c: {source: *target, edits: {"target = rand() % 100 + 1": "target = rand() % 100"}, fails: [scoring]}
moving_target/one target a round.c:
  source: *target
  fails: [scoring]
  edits: {"int target = rand() % 100 + 1, rival": "int rival", "do {": "int target = rand() % 100 + 1; do {"}
moving_target/choice ignored.c: {source: *target, edits: {"while (choice == 1)": "while (0)"}, fails: [control]}
