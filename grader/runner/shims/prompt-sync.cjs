// Replaces the prompt-sync package, which beginners read input with.
module.exports = () => {
  const prompt = (question, fallback) => {
    const answer = globalThis[Symbol.for("ask")](typeof question === "object" ? question.ask : question);
    return answer === "" && typeof fallback === "string" ? fallback : answer;
  };
  prompt.hide = prompt;
  return prompt;
};
