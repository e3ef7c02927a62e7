// The drawing as a URL fragment, which browsers never send to a server.

import { PIXELS, retinaToText, textToRetina } from "../../perceptron/retina.js";
import { MAX_POINTS } from "../../perceptron/strokes.js";

/** @typedef {Pick<import("./reader.js").State, "strokes" | "given" | "normalise">} Drawing */

// Each coordinate is two base-36 digits, and "-" ends a stroke. A retina is hexadecimal.
const STROKES = /^(?:(?:[0-9a-z]{4})+-)*$/;

/** @param {Drawing} drawing */
export function toFragment({ strokes, given, normalise }) {
  const fields = new URLSearchParams();
  const coordinates = strokes.map((stroke) =>
    stroke.flat().map((value) => value.toString(36).padStart(2, "0")),
  );
  if (strokes.length) fields.set("strokes", coordinates.map((stroke) => stroke.join("")).join("-"));
  if (given)
    fields.set(
      "retina",
      BigInt(`0b${retinaToText(given)}`)
        .toString(16)
        .padStart(PIXELS / 4, "0"),
    );
  if (!normalise) fields.set("normalise", "off");
  return fields.toString();
}

/**
 * @param {string} fragment
 * @returns {Drawing | null} null if it is damaged
 */
export function fromFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const [text, hex] = [fields.get("strokes"), fields.get("retina")];
  if (text && (text.length > 5 * MAX_POINTS || !STROKES.test(`${text}-`))) return null;
  if (hex && !/^[0-9a-f]{196}$/.test(hex)) return null;
  const strokes = (text ? text.split("-") : []).map((stroke) =>
    [...stroke.matchAll(/(..)(..)/g)].map(([, x, y]) => [Number.parseInt(x, 36), Number.parseInt(y, 36)]),
  );
  if (strokes.flat().length > MAX_POINTS) return null;
  const given = hex ? textToRetina(BigInt(`0x${hex}`).toString(2).padStart(PIXELS, "0")) : null;
  return { strokes, given, normalise: fields.get("normalise") !== "off" };
}
