// fails: average
const readline = require("readline/promises");

async function main() {
  const lines = readline.createInterface({ input: process.stdin, output: process.stdout });
  let total = 0, count = 0, answer;
  while ((answer = await lines.question("Number (blank to finish): ")) !== "") {
    total += answer;
    count++;
  }
  lines.close();
  console.log(`The mean is ${(total / count).toFixed(2)}`);
}

main();
