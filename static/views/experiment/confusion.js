// The confusion matrix, whose cells open the misread digits.

import { SIDE } from "../../perceptron/retina.js";
import { byId, formatNumber, make, phrase, say } from "../dom.js";
import { paintRetina } from "../grids.js";
import { Surface } from "../surface.js";

const COLUMNS = 12;
const gallery = new Surface(byId("misread", HTMLCanvasElement));

/** @type {(test: import("../../perceptron/mnist.js").Digits, answers: number[]) => void} */
export function showConfusion(test, answers) {
  /** @type {number[][][]} the test digits in each cell */
  const cells = Array.from({ length: 10 }, () => Array.from({ length: 10 }, () => []));
  for (const [index, answer] of answers.entries()) cells[test.label(index)][answer].push(index);

  /** @type {(truth: number, answer: number) => Node | string} */
  function cell(truth, answer) {
    const count = cells[truth][answer].length;
    if (truth === answer) return make("b", {}, String(count));
    if (!count) return "·";
    const ariaLabel = phrase("misread", { count, truth, answer });
    return make(
      "button",
      { ariaLabel, onclick: (event) => open(truth, answer, event.target) },
      String(count),
    );
  }

  /** @type {(truth: number, answer: number, pressed: EventTarget | null) => void} */
  function open(truth, answer, pressed) {
    for (const button of byId("confusion").querySelectorAll("button"))
      button.ariaPressed = String(button === pressed);
    const indices = cells[truth][answer];
    say("misread-note", "misread", { count: indices.length, truth, answer });
    gallery.canvas.hidden = false;
    gallery.canvas.style.aspectRatio = `${COLUMNS} / ${Math.ceil(indices.length / COLUMNS)}`;
    gallery.paint((context, width) => {
      const size = Math.floor(width / COLUMNS);
      for (const [place, index] of indices.entries()) {
        context.setTransform(
          size / SIDE,
          0,
          0,
          size / SIDE,
          (place % COLUMNS) * size,
          Math.floor(place / COLUMNS) * size,
        );
        paintRetina(context, SIDE, test.retina(index));
      }
    });
  }

  const rows = cells.map((row, truth) => {
    const accuracy = Math.round((1000 * row[truth].length) / row.flat().length) / 10;
    const counts = row.map((_, answer) => make("td", {}, cell(truth, answer)));
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, String(truth)),
      ...counts,
      make("td", {}, formatNumber(accuracy)),
    );
  });
  byId("confusion").replaceChildren(...rows);
  gallery.canvas.hidden = true;
  say("misread-note", "choose-cell");
}
