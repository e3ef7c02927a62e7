// Step 6: the 4×4 machine, on the digit reader's own forward pass and rule.

import { read } from "../../perceptron/forward.js";
import { learn, untrainedModel } from "../../perceptron/learning.js";
import { parseModel } from "../../perceptron/model-file.js";
import { byId, formatNumber, make, onClick, phrase, say } from "../dom.js";
import { lesson, player, shape } from "./kit.js";

/** @typedef {import("../../perceptron/forward.js").Model} Model */

export function miniatureFigure() {
  const { layer, width } = parseModel(lesson.miniature);
  /** @type {Uint8Array[]} */
  const templates = lesson.templates.map((/** @type {number[]} */ pixels) => Uint8Array.from(pixels));
  let model = untrainedModel("miniature", layer, width);
  let retina = templates[7];
  let shown = 0;

  const isRight = (/** @type {number} */ truth) => read(model, templates[truth]).digit === truth;
  const pixels = [...retina.keys()].map((pixel) => {
    const flip = () => show(retina.map((lit, other) => (other === pixel ? 1 - lit : lit)));
    return make("button", { ariaLabel: phrase("pixel", { number: pixel + 1 }), onclick: flip });
  });
  byId("mini-pixels").append(...pixels);
  byId("mini-templates").append(
    ...templates.map((template, digit) => make("button", { onclick: () => show(template) }, String(digit))),
  );

  function show(next = retina) {
    retina = next;
    for (const [pixel, button] of pixels.entries()) button.ariaPressed = String(retina[pixel] === 1);
    const answer = read(model, retina);
    byId("mini-wires", SVGSVGElement).replaceChildren(...diagram(model, retina, answer));
    const right = templates.filter((_, truth) => isRight(truth)).length;
    const values = {
      digit: answer.digit ?? "",
      active: answer.active.length,
      right,
      count: templates.length,
    };
    say("mini-status", answer.digit === null ? "mini-blank" : "mini-reads", values);
  }

  /** Show templates in turn until one is misread, and learn from it. */
  function step() {
    for (const _ of templates) {
      const truth = shown++ % templates.length;
      const answer = learn(model.V, layer.fire(templates[truth]), truth);
      if (answer === truth) continue;
      show(templates[truth]);
      say("mini-update", "mini-corrected", { truth, answer });
      return true;
    }
    say("mini-update", "mini-trained");
    return false;
  }

  const stop = player("mini-play", 150, step);
  onClick("mini-step", () => {
    stop();
    step();
  });
  onClick("mini-reset", () => {
    stop();
    [model, shown] = [untrainedModel("miniature", layer, width), 0];
    byId("mini-update").replaceChildren();
    show();
  });
  show();
}

/** @type {(model: Model, retina: Uint8Array, answer: import("../../perceptron/forward.js").Answer) => SVGElement[]} */
function diagram({ layer, V }, retina, { active, scores, digit }) {
  /** @type {(x: number, count: number) => (index: number) => number[]} */
  const column = (x, count) => (index) => [x, 8 + ((index + 0.5) * 344) / count];
  const [pixelAt, unitAt, classAt] = [
    column(26, retina.length),
    column(175, layer.size),
    column(315, V.length),
  ];
  /** @type {(from: number[], to: number[], value: number, live: boolean, width: number) => SVGElement} */
  const wire = (from, to, value, live, width) =>
    shape("path", {
      d: `M${from}L${to}`,
      class: `wire ${value > 0 ? "plus" : "minus"} ${live ? "" : "faded"}`,
      "stroke-width": width,
    });
  const heaviest = Math.max(3, ...V.flatMap((row) => [...row].map(Math.abs)));
  const [lowest, highest] = [Math.min(...scores), Math.max(...scores)];

  return [
    ...layer.indices.flatMap((pixels, unit) =>
      pixels.map((pixel, i) =>
        wire(pixelAt(pixel), unitAt(unit), layer.signs[unit][i], retina[pixel] === 1, 1.3),
      ),
    ),
    ...V.flatMap((row, digit) =>
      [...row].flatMap((weight, unit) =>
        weight
          ? wire(
              unitAt(unit),
              classAt(digit),
              weight,
              active.includes(unit),
              (4 * Math.abs(weight)) / heaviest,
            )
          : [],
      ),
    ),
    ...[...retina].flatMap((lit, pixel) => {
      const [x, y] = pixelAt(pixel);
      return [
        shape("rect", { x: x - 7, y: y - 7, width: 14, height: 14, class: lit ? "node on" : "node" }),
        shape("text", { x: x - 17, y, class: "small" }, String(pixel + 1)),
      ];
    }),
    ...layer.indices.map((_, unit) => {
      const [cx, cy] = unitAt(unit);
      return shape("circle", { cx, cy, r: 11, class: active.includes(unit) ? "node on" : "node" });
    }),
    ...scores.flatMap((score, row) => {
      const [x, y] = classAt(row);
      const glow = (0.75 * (score - lowest)) / (highest - lowest || 1);
      return [
        shape("circle", { cx: x, cy: y, r: 13, class: row === digit ? "node winner" : "node" }),
        shape("circle", { cx: x, cy: y, r: 12, class: "glow", opacity: glow }),
        shape("text", { x, y }, String(row)),
        shape("text", { x: x + 30, y, class: "small" }, formatNumber(score)),
      ];
    }),
  ];
}
