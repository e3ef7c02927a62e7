// One signed bar for each class.

import { formatNumber, make, setText } from "./dom.js";

/**
 * @param {HTMLElement} list
 * @param {string[]} names
 * @param {number[]} values
 * @param {number | null} best the row to stress
 */
export function showBars(list, names, values, best = null) {
  if (list.children.length !== names.length) {
    list.replaceChildren(
      ...names.map(() => make("li", {}, make("span"), make("i"), make("data", { dir: "ltr" }))),
    );
  }
  const longest = Math.max(1, ...values.map(Math.abs));
  for (const [row, value] of values.entries()) {
    const item = list.children[row];
    const [name, bar, figure] = /** @type {HTMLCollectionOf<HTMLElement>} */ (item.children);
    item.classList.toggle("best", row === best);
    item.classList.toggle("below", value < 0);
    setText(name, names[row]);
    bar.style.transform = `scaleX(${value / longest})`;
    setText(figure, formatNumber(value));
    figure.setAttribute("value", String(value));
  }
}
