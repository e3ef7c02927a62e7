// "Why 7 and not 9?"

import { weighEvidence } from "../../perceptron/evidence.js";
import { byId, formatNumber, phrase, say, setText, signed } from "../dom.js";
import { paintRetina, paintSigns } from "../grids.js";
import { colours, Surface } from "../surface.js";
import { showChoices } from "./choices.js";

/** @param {import("./reader.js").Reader} reader */
export function whyPanel(reader) {
  const panel = byId("why", HTMLDetailsElement);
  const surface = new Surface(byId("evidence", HTMLCanvasElement));
  panel.addEventListener("toggle", () => reader.update());

  /** @param {number} unit */
  function inspect(unit) {
    const details = byId("unit", HTMLDetailsElement);
    details.open = true;
    reader.update({ unit });
    details.scrollIntoView({ block: "nearest" });
  }

  reader.onPenUp(({ model, retina, answer: { digit, runnerUp, scores, active }, rival }) => {
    byId("why-body").hidden = digit === null;
    byId("why-empty").hidden = digit !== null;
    if (digit === null || runnerUp === null) return say("why-title", "why-blank");
    const other = rival === null || rival === digit ? runnerUp : rival;
    const [name, otherName] = [model.classes[digit], model.classes[other]];
    say("why-title", "why", { answer: name, other: otherName });
    if (!panel.open) return;

    const rivals = showChoices(byId("rivals"), model.classes, (rival) => reader.update({ rival }));
    for (const [index, button] of rivals.entries()) {
      button.disabled = index === digit;
      button.ariaPressed = String(index === other);
    }
    const evidence = weighEvidence(model, retina, active, digit, other);
    say("key-for", "key", { name });
    say("key-against", "key", { name: otherName });
    say("for-label", "votes", { name, units: evidence.unitsFor });
    say("against-label", "votes", { name: otherName, units: evidence.unitsAgainst });
    say("lead-label", "lead", { answer: name, other: otherName });
    setText(byId("votes-for"), signed(evidence.votesFor));
    setText(byId("votes-against"), signed(-evidence.votesAgainst));
    setText(byId("lead"), formatNumber(scores[digit] - scores[other]));

    const voters = [...evidence.strongestFor, ...evidence.strongestAgainst];
    const labels = voters.map(({ unit, vote }) =>
      phrase("voter", { unit: String(unit), vote: signed(vote) }),
    );
    showChoices(byId("voters"), labels, (index) => inspect(voters[index].unit));

    const strongest = evidence.map.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9);
    surface.paint((context, width) => {
      paintRetina(context, width, retina, colours.rule);
      paintSigns(context, width, evidence.map.map((value) => value / strongest).entries());
    });
  });
}
