// fails: score
const lines = require("readline").createInterface({ input: process.stdin, output: process.stdout });
const beats = { rock: "scissors", paper: "rock", scissors: "paper" };

function playRound() {
  let wins = 0, losses = 0;
  lines.question("Rock, paper or scissors? ", (answer) => {
    const player = answer.trim().toLowerCase();
    if (!beats[player]) {
      console.log("Please try again.");
      return playRound();
    }
    const computer = Object.keys(beats)[Math.floor(Math.random() * 3)];
    console.log(`The computer picked ${computer}.`);
    if (player === computer) {
      console.log("Tie!");
    } else if (beats[player] === computer) {
      console.log("You win!");
      wins++;
    } else {
      console.log("You lose!");
      losses++;
    }
    console.log(`Your score: ${wins}. Computer's score: ${losses}.`);
    lines.question("Another round? (yes/no) ", (reply) => (reply === "yes" ? playRound() : lines.close()));
  });
}

playRound();
