// What the lesson's figures share.

import { byId, formatNumber, onClick, say } from "../dom.js";

/** @typedef {{points: number[][], labels: number[], range: number[]}} PointSet */

/** What `rosenblatt-train neuron` exported. */
export const lesson = JSON.parse(byId("lesson-data").textContent ?? "");

/** @param {number} value */
export const rounded = (value) => Math.round(value * 100) / 100;

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => SVGElement} */
export function shape(tag, attributes, text = "") {
  const element = /** @type {SVGElement} */ (document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/**
 * Follow a slider, keeping its figure up to date.
 * @param {string} id
 * @param {() => void} onChange
 * @param {(position: number) => number} [meaning]
 */
export function slider(id, onChange, meaning = Number) {
  const input = byId(id, HTMLInputElement);
  input.addEventListener("input", onChange);
  return () => {
    const value = meaning(input.valueAsNumber);
    input.ariaValueText = byId(`${id}-value`).textContent = formatNumber(value);
    return value;
  };
}

/**
 * A Play button that ticks until it is paused, or `tick` returns false. Returns a way to stop it.
 * @param {string} id
 * @param {number} milliseconds
 * @param {() => boolean} tick
 */
export function player(id, milliseconds, tick) {
  let timer = 0;
  /** @param {boolean} playing */
  function set(playing) {
    clearInterval(timer);
    timer = playing ? setInterval(() => tick() || set(false), milliseconds) : 0;
    say(id, playing ? "pause" : "play");
    // A screen reader waits for the end, instead of reading out every tick.
    byId(id).closest("figure")?.setAttribute("aria-busy", String(playing));
  }
  onClick(id, () => set(!timer && tick()));
  return () => set(false);
}
