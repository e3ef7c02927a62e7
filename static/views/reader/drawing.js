// The ways in: the pad, a link, a sample digit and a picture.

import { loadTestDigits, TEST_SHARDS } from "../../perceptron/mnist.js";
import { byId, onClick, phrase, say, setText } from "../dom.js";
import { Pad } from "../pad.js";
import { fromFragment } from "./link.js";
import { readPicture } from "./server.js";

/**
 * @param {import("./reader.js").Reader} reader
 * @returns {(file: File) => Promise<void>} opens a picture
 */
export function drawingInputs(reader) {
  let turn = 0; // a slow sample or picture gives way to whatever the visitor did since
  const pad = new Pad((finished) => {
    turn++;
    reader.update({ strokes: pad.strokes, given: null, label: null, unit: null, finished });
  });
  /** @param {Partial<import("./reader.js").State>} drawing */
  const show = (drawing) => {
    pad.show(drawing.strokes ?? []);
    reader.update({ strokes: pad.strokes, label: null, unit: null, finished: true, ...drawing });
  };

  onClick("clear", () => {
    byId("notice").replaceChildren();
    reader.state.rival = null;
    pad.clear();
  });
  onClick("undo", () => (reader.state.given ? pad.onChange(true) : pad.undo()));
  const normalise = byId("normalise", HTMLInputElement);
  normalise.addEventListener("change", () => {
    reader.update({ normalise: normalise.checked, ...(pad.strokes.length ? { given: null } : {}) });
  });

  /** @type {import("../../perceptron/mnist.js").Digits | null} */
  let samples = null;
  onClick("sample", async () => {
    const asked = ++turn;
    samples ??= await loadTestDigits([Math.floor(Math.random() * TEST_SHARDS)]).catch(() => null);
    if (!samples) return say("notice", "sample-failed");
    const index = Math.floor(Math.random() * samples.length);
    if (asked === turn) show({ given: samples.retina(index), label: samples.label(index) });
  });
  reader.onReading(({ label, model }) => {
    byId("sample").toggleAttribute("hidden", model.classes.join("") !== "0123456789");
    setText(byId("sample-note"), label === null ? "" : phrase("sample", { label }));
  });

  const followLink = () => {
    const drawing = fromFragment(location.hash);
    if (!drawing) return say("notice", "link-damaged");
    normalise.checked = drawing.normalise;
    show(drawing);
  };
  addEventListener("hashchange", followLink);
  followLink();

  return async (file) => {
    const asked = ++turn;
    const outcome = await readPicture(file, reader.state.served);
    if (asked !== turn) return;
    if (typeof outcome === "string") setText(byId("notice"), outcome);
    else show({ given: outcome });
  };
}
