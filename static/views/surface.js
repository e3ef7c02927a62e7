// Canvases that are painted from data, so they survive resizing, zooming and a change of theme.

const darkness = matchMedia("(prefers-color-scheme: dark)");

function readColours() {
  const style = getComputedStyle(document.documentElement);
  const names = ["ink", "plate", "muted", "rule", "faint", "positive", "negative"];
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
}

export let colours = readColours();
darkness.addEventListener("change", () => {
  colours = readColours();
});

/** @typedef {(context: CanvasRenderingContext2D, width: number, height: number) => void} Painter */

export class Surface {
  /** @type {Painter} */
  #painter = () => {};
  #size = [0, 0];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = [contentRect.width, contentRect.height];
      this.paint();
    }).observe(canvas);
    darkness.addEventListener("change", () => this.paint());
  }

  /** The painter works in device pixels, and is kept for the next repaint. */
  paint(painter = this.#painter) {
    this.#painter = painter;
    const [width, height] = this.#size.map((length) => Math.round(length * devicePixelRatio));
    if (!width) return;
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    this.context.clearRect(0, 0, width, height);
    this.add(painter);
  }

  /** @param {Painter} painter paints once, over what is there */
  add(painter) {
    this.context.save();
    painter(this.context, this.canvas.width, this.canvas.height);
    this.context.restore();
  }
}
