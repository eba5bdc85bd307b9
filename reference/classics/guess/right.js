const terminal = require("node:readline/promises").createInterface({ input: process.stdin, output: process.stdout });

async function playGame() {
  const secret = Math.floor(Math.random() * 50) + 1;
  console.log("I am thinking of a number from 1 to 50.");
  for (let guessCount = 1; ; ) {
    const guess = Number.parseInt(await terminal.question("Take a guess: "), 10);
    if (Number.isNaN(guess)) {
      console.log("That is not a number.");
    } else if (guess === secret) {
      console.log(`Well done! That took ${guessCount} guesses.`);
      return;
    } else {
      console.log(guess < secret ? "Too small." : "Too big.");
      guessCount++;
    }
  }
}

async function main() {
  do {
    await playGame();
  } while ((await terminal.question("Play again? (y/n) ")) === "y");
  terminal.close();
}

main();
