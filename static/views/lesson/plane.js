// Two kinds of points on a plane, and the line or region that a neuron gives to the first kind.

import { weightedSum } from "../../perceptron/neuron.js";
import { ARROWS, byId, clamp, phrase, placeOn } from "../dom.js";
import { rounded, shape } from "./kit.js";

const SIZE = 300;
const CELLS = 60;

export class Plane {
  /** @type {import("./kit.js").PointSet} */
  set = { points: [], labels: [], range: [-1, 1] };
  #back = shape("g", {});
  #marks = shape("g", {});

  /** @param {string} id */
  constructor(id) {
    this.svg = byId(id, SVGSVGElement);
    this.svg.setAttribute("viewBox", `0 0 ${SIZE} ${SIZE}`);
    this.svg.append(this.#back, this.#marks);
  }

  /** @param {import("./kit.js").PointSet} set */
  showPoints(set) {
    this.set = set;
    const { children } = this.#marks;
    while (children.length > set.points.length) children[set.points.length].remove();
    for (const [index, point] of set.points.entries()) {
      const mark = children[index] ?? this.#marks.appendChild(shape("path", {}));
      const outline = set.labels[index] ? "m-6-6h12v12h-12z" : "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0";
      mark.setAttribute("d", `M${this.#toScreen(point)}${outline}`);
      mark.setAttribute("class", set.labels[index] ? "yes" : "no");
      if (this.svg.role !== "group") continue;
      const name = phrase(set.labels[index] ? "square-at" : "ring-at", {
        x: rounded(point[0]),
        y: rounded(point[1]),
      });
      for (const [key, value] of Object.entries({ tabindex: "0", role: "button", "aria-label": name })) {
        mark.setAttribute(key, value);
      }
    }
  }

  /** @param {SVGElement[]} shapes drawn behind the points */
  showBehind(...shapes) {
    const [x, y] = this.#toScreen([0, 0]);
    this.#back.replaceChildren(
      shape("path", { class: "axes", d: `M0 ${y}H${SIZE}M${x} 0V${SIZE}` }),
      ...shapes,
    );
  }

  /**
   * The side of the line w·x + b = 0 where the sum is positive. Its edge is the line.
   * @param {number[]} w
   * @param {string} kind a CSS class
   */
  side(w, kind) {
    const length = Math.hypot(w[0], w[1]);
    if (!length) return this.region((x) => weightedSum(w, x) > 0);
    const [nx, ny, offset] = w.map((weight) => weight / length);
    const corners = [
      [9, 0],
      [-9, 0],
      [-9, 9 + Math.abs(offset)],
      [9, 9 + Math.abs(offset)],
    ].map(([along, out]) =>
      this.#toScreen([nx * (out - offset) - ny * along, ny * (out - offset) + nx * along]),
    );
    return shape("path", { class: kind, d: `M${corners.join("L")}z` });
  }

  /** @param {(x: number[]) => boolean | number} isInside */
  region(isInside) {
    const cell = SIZE / CELLS;
    let d = "";
    for (let index = 0; index < CELLS * CELLS; index++) {
      const [column, row] = [index % CELLS, Math.floor(index / CELLS)];
      if (!isInside(this.#fromShares([(column + 0.5) / CELLS, (row + 0.5) / CELLS]))) continue;
      d += `M${column * cell} ${row * cell}h${cell}v${cell}h${-cell}z`;
    }
    return shape("path", { class: "region", d });
  }

  /** @param {number[]} point */
  halo(point) {
    const [cx, cy] = this.#toScreen(point);
    return shape("circle", { class: "halo", cx, cy, r: 13 });
  }

  /**
   * Let points be dragged, nudged and deleted by keys, and added by a click on empty ground.
   * @param {(point: number[]) => void} onAdd
   * @param {() => void} onEdit
   */
  allowEditing(onAdd, onEdit) {
    /** @param {Event} event */
    const markOf = (event) => [...this.#marks.children].indexOf(/** @type {Element} */ (event.target));
    /** @param {MouseEvent} event */
    const pointOf = (event) =>
      this.#fromShares(placeOn(this.svg, event).map((share) => clamp(share, 0.02, 0.98)));
    let dragged = -1;
    this.svg.addEventListener("pointerdown", (event) => {
      dragged = markOf(event);
      if (dragged >= 0) this.svg.setPointerCapture(event.pointerId);
    });
    this.svg.addEventListener("pointermove", (event) => {
      if (dragged < 0 || !this.svg.hasPointerCapture(event.pointerId)) return;
      this.set.points[dragged] = pointOf(event);
      onEdit();
    });
    // Browsers ignore touch-action on shapes inside an svg, so this is what stops a drag from scrolling.
    this.svg.addEventListener("touchmove", (event) => dragged >= 0 && event.preventDefault(), {
      passive: false,
    });
    this.svg.addEventListener("click", (event) => dragged < 0 && onAdd(pointOf(event)));
    this.svg.addEventListener("keydown", (event) => {
      const [index, arrow] = [markOf(event), ARROWS[event.key]];
      const { points, labels, range } = this.set;
      if (index < 0) return;
      if (arrow)
        points[index] = points[index].map((at, axis) =>
          clamp(at + arrow[axis] * (axis ? -0.1 : 0.1), range[0], range[1]),
        );
      else if (event.key === "Delete" || event.key === "Backspace")
        for (const list of [points, labels]) list.splice(index, 1);
      else return;
      event.preventDefault();
      onEdit();
    });
  }

  /** @param {number[]} point */
  #toScreen([x, y]) {
    const [low, high] = this.set.range;
    return [x - low, high - y].map((offset) => rounded((offset / (high - low)) * SIZE));
  }

  /** @param {number[]} shares of the way across and down */
  #fromShares([across, down]) {
    const [low, high] = this.set.range;
    return [low + across * (high - low), high - down * (high - low)];
  }
}
