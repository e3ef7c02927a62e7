// The run's settings: in the form, in the URL, and within reason.

import { byId, phrase } from "../dom.js";

const NAMES = ["units", "wires", "threshold", "passes", "seed"];
const MAX_TOTAL_WIRES = 600000;
const fields = NAMES.map((name) => byId(name, HTMLInputElement));

export function settingsFromUrl() {
  const query = new URLSearchParams(location.search);
  for (const field of fields) field.value = query.get(field.id) ?? field.defaultValue;
}

export function settingsToUrl() {
  history.replaceState(null, "", `?${new URLSearchParams(fields.map((field) => [field.id, field.value]))}`);
}

/** @returns {import("../../perceptron/training-run.js").Settings} */
export function readSettings() {
  const [units, wires, threshold, passes, seed] = fields.map((field) => field.valueAsNumber);
  return { units, wires, threshold, passes, seed };
}

/** Why the settings are refused, or "" if they are not. */
export function settingsFault() {
  for (const field of fields) field.ariaInvalid = String(!field.validity.valid);
  const invalid = fields.find((field) => !field.validity.valid);
  if (invalid) return phrase(`bad-${invalid.id}`, { min: Number(invalid.min), max: Number(invalid.max) });
  const { units, wires, threshold } = readSettings();
  if (threshold > wires) return phrase("never-fires", { wires, threshold });
  if (threshold <= -wires) return phrase("always-fires", { wires, threshold });
  return units * wires > MAX_TOTAL_WIRES
    ? phrase("too-many-wires", { total: units * wires, max: MAX_TOTAL_WIRES })
    : "";
}
