// The page's two uses of the server: a second opinion on each drawing, and reading pictures.

import { retinaToText, textToRetina } from "../../perceptron/retina.js";
import { byId, phrase, say, setText } from "../dom.js";

/** @typedef {import("./reader.js").Reading} Reading */

export const hasServer = document.getElementById("server") !== null;
const PATIENCE_MS = 8000;

/** @param {Reading} reading */
export function requestFor({ served, strokes, given, normalise, retina }) {
  const url = new URL("classify", location.href);
  if (served) url.searchParams.set("model", served);
  return { url, body: JSON.stringify(given || !normalise ? { retina: retinaToText(retina) } : { strokes }) };
}

/** @param {import("./reader.js").Reader} reader */
export function serverCheck(reader) {
  let question = 0;
  const forget = () => {
    setText(byId("server"), "");
    return ++question;
  };
  reader.onReading(({ finished }) => finished || forget());
  reader.onSettled(async (reading) => {
    const asked = forget();
    if (reading.answer.digit === null) return;
    const outcome = await compare(reading);
    if (asked === question) say("server", outcome);
  });
}

/** @param {Reading} reading */
async function compare(reading) {
  if (!reading.served) return "server-opened";
  const { url, body } = requestFor(reading);
  try {
    const headers = { "content-type": "application/json" };
    const response = await fetch(url, {
      method: "POST",
      headers,
      body,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { scores } = await response.json();
    if (scores.join() === reading.answer.scores.join()) return "server-same";
    return reading.model === reading.base ? "server-different" : "server-taught";
  } catch {
    return "server-silent";
  }
}

/**
 * @param {File} file
 * @param {string | null} model
 * @returns {Promise<Uint8Array | string>} its retina, or a message for the visitor
 */
export async function readPicture(file, model) {
  try {
    const url = `classify?${new URLSearchParams(model ? { model } : {})}`;
    const reply = await (
      await fetch(url, { method: "POST", headers: { "content-type": "image/*" }, body: file })
    ).json();
    if (!reply.retina)
      return phrase("picture-refused", { name: file.name, cause: reply.detail.replace(/^\w+: /, "") });
    return reply.digit === null ? phrase("picture-blank", { name: file.name }) : textToRetina(reply.retina);
  } catch {
    return phrase("picture-failed");
  }
}
