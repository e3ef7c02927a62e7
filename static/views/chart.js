// A line chart. Series differ by dash and mark as well as by colour.

import { formatNumber } from "./dom.js";
import { colours } from "./surface.js";

/**
 * @typedef {{ticks: number[], log?: boolean, low?: number, high?: number}} Axis
 * @typedef {object} Series
 * @property {number[][]} points [x, y]
 * @property {string} colour a name from `colours`
 * @property {number} [width] of the line; 0 for none
 * @property {number[]} [dash]
 * @property {"diamond" | "dot"} [mark]
 * @property {string} [label] written at the line's end
 */

const MARGIN = { left: 46, right: 46, top: 12, bottom: 24 };

/** @type {(x: Axis, y: Axis, series: Series[]) => import("./surface.js").Painter} */
export const chartPainter = (x, y, series) => (context, deviceWidth, deviceHeight) => {
  context.scale(devicePixelRatio, devicePixelRatio);
  const [right, bottom] = [
    deviceWidth / devicePixelRatio - MARGIN.right,
    deviceHeight / devicePixelRatio - MARGIN.bottom,
  ];
  const [toX, toY] = [scale(x, MARGIN.left, right), scale(y, bottom, MARGIN.top)];
  Object.assign(context, { font: "12px system-ui, sans-serif", textBaseline: "middle", direction: "ltr" });
  for (const tick of y.ticks) {
    context.fillStyle = colours.faint;
    context.fillRect(MARGIN.left, toY(tick), right - MARGIN.left, 1);
    Object.assign(context, { fillStyle: colours.muted, textAlign: "right" });
    context.fillText(formatNumber(tick), MARGIN.left - 6, toY(tick));
  }
  context.textAlign = "center";
  for (const tick of x.ticks) context.fillText(formatNumber(tick), toX(tick), bottom + 14);

  for (const { points, colour, width = 1.5, dash = [], mark, label } of series) {
    const places = points.map(([a, b]) => [toX(a), toY(b)]);
    Object.assign(context, { strokeStyle: colours[colour], fillStyle: colours[colour], textAlign: "left" });
    if (width) {
      context.lineWidth = width;
      context.setLineDash(dash);
      context.stroke(new Path2D(`M${places.join("L")}`));
    }
    for (const [a, b] of mark ? places : []) {
      const outline = mark === "diamond" ? `m0-6l6 6-6 6-6-6z` : `m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0`;
      context.fill(new Path2D(`M${a} ${b}${outline}`));
    }
    const end = places.at(-1);
    if (label && end) context.fillText(label, end[0] + 9, end[1]);
  }
};

/** @type {(axis: Axis, from: number, to: number) => (value: number) => number} */
function scale({ ticks, log, low = ticks[0], high = ticks[ticks.length - 1] }, from, to) {
  const warp = log ? Math.log : Number;
  return (value) => from + ((warp(value) - warp(low)) / (warp(high) - warp(low))) * (to - from);
}
