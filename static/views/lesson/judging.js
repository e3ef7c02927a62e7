// Step 7: the breast cancer confusion matrix, as the bar for "malignant" moves.

import { byId, formatNumber, say } from "../dom.js";
import { lesson, slider } from "./kit.js";

export function judgingFigure() {
  /** @type {{sums: number[], malignant: number[]}} */
  const { sums, malignant } = lesson.cancer;
  const [readBar, readCost] = ["bar", "cost"].map((id) => slider(id, show));

  function show() {
    const [bar, cost] = [readBar(), readCost()];
    /** @type {(truth: number, flagged: boolean) => number} */
    const count = (truth, flagged) =>
      sums.filter((sum, i) => malignant[i] === truth && sum >= bar === flagged).length;
    const cells = { tp: count(1, true), fn: count(1, false), fp: count(0, true), tn: count(0, false) };
    for (const [id, cases] of Object.entries(cells)) byId(id).textContent = formatNumber(cases);
    const { tp, fn, fp, tn } = cells;
    /** @type {(part: number, whole: number) => Record<string, number>} */
    const share = (part, whole) => ({ part, whole, percent: Math.round((1000 * part) / whole) / 10 });
    say("sensitivity", "share", share(tp, tp + fn));
    say("specificity", "share", share(tn, tn + fp));
    say("total-cost", "cost", { fn, fp, cost, total: fn * cost + fp });
  }
  show();
}
