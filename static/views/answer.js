// The scores and the answer.

import { showBars } from "./bars.js";
import { byId, phrase, setText } from "./dom.js";

/**
 * @param {string[]} classes
 * @param {import("../perceptron/forward.js").Answer} answer
 */
export function showAnswer(classes, { digit, runnerUp, scores, margin, sure }) {
  showBars(byId("scores"), classes, scores, digit);
  const name = digit === null ? "" : classes[digit];
  const figure = byId("digit");
  setText(figure, name);
  figure.classList.toggle("unsure", !sure);
  figure.classList.toggle("word", name.length > 2);
  const verdict =
    runnerUp === null
      ? phrase("blank")
      : phrase(sure ? "sure" : "unsure", { next: classes[runnerUp], margin });
  setText(byId("verdict"), verdict);
}

/** Tell screen readers what is shown. Called when a stroke ends, not while the pen moves. */
export function announceAnswer() {
  const [answer, verdict] = [byId("digit").textContent, byId("verdict").textContent];
  byId("announcement").textContent = answer ? phrase("announce", { answer, verdict }) : verdict;
}
