// Step 8: the quiz. Its questions, answers and explanations are in the template.

import { byId, phrase, say } from "../dom.js";

export function quizFigure() {
  const questions = [...byId("quiz").querySelectorAll("fieldset")];
  /** @type {Map<Element, boolean>} whether each first try was right */
  const firstTries = new Map();
  for (const question of questions) {
    question.addEventListener("change", ({ target }) => {
      const right = /** @type {HTMLInputElement} */ (target).value === question.dataset.answer;
      if (!firstTries.has(question)) firstTries.set(question, right);
      const feedback = /** @type {HTMLElement} */ (question.querySelector("[role=status]"));
      feedback.textContent = `${phrase(right ? "right" : "wrong")} ${question.dataset.why}`;
      const score = [...firstTries.values()].filter(Boolean).length;
      say("quiz-score", "score", { score, answered: firstTries.size, count: questions.length });
    });
  }
}
