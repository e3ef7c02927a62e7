// Choosing the model: one of the site's, or one from the visitor's file.

import { ModelFileError, parseModel } from "../../perceptron/model-file.js";
import { SIDE } from "../../perceptron/retina.js";
import { byId, say } from "../dom.js";

/** @typedef {import("./reader.js").Model} Model */

/**
 * @param {(base: Model, served: string | null) => void} use
 * @returns {(file: File) => Promise<void>} opens a model file
 */
export function modelChooser(use) {
  const opened = byId("opened-model", HTMLInputElement);
  const radios = [...byId("models").querySelectorAll("input")].filter((radio) => radio !== opened);
  /** @type {Map<HTMLInputElement, Model>} */
  const loaded = new Map();
  /** @type {HTMLInputElement | undefined} */
  let inUse;

  /** @param {HTMLInputElement} radio */
  async function choose(radio) {
    radio.checked = true;
    const model = loaded.get(radio) ?? (await fetchModel(radio.dataset.url ?? ""));
    if (model) loaded.set(radio, model);
    if (!radio.checked) return; // another was chosen meanwhile
    if (!model) {
      if (inUse) inUse.checked = true;
      else byId("verdict").replaceChildren();
      return say("notice", "model-failed", { name: radio.value });
    }
    if (inUse && radio !== opened) {
      const url = new URL(location.href);
      url.searchParams.set("model", radio.value);
      history.replaceState(null, "", url);
    }
    inUse = radio;
    use(model, radio === opened ? null : radio.value);
  }

  byId("models").addEventListener("change", ({ target }) => choose(/** @type {HTMLInputElement} */ (target)));
  const name = new URLSearchParams(location.search).get("model");
  const asked = radios.find((radio) => radio.value === name);
  if (name && !asked) say("notice", "model-unknown", { name: name.slice(0, 40) });
  choose(asked ?? radios[0]);

  return async (file) => {
    try {
      const model = parseModel(JSON.parse(await file.text()));
      if (model.width !== SIDE || model.height !== SIDE)
        throw new ModelFileError("damaged", "width × height");
      loaded.set(opened, model);
    } catch (error) {
      const { fault, field } = error instanceof ModelFileError ? error : new ModelFileError("format");
      return say("notice", `file-${fault}`, { name: file.name, field });
    }
    byId("opened-name").textContent = file.name;
    opened.parentElement?.removeAttribute("hidden");
    await choose(opened);
  };
}

/** @param {string} url */
async function fetchModel(url) {
  try {
    return parseModel(await (await fetch(url)).json());
  } catch {
    return null;
  }
}
