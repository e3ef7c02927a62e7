// The experiment page.

import { untrainedModel } from "./perceptron/learning.js";
import { Digits } from "./perceptron/mnist.js";
import { SIDE } from "./perceptron/retina.js";
import { randomLayer } from "./perceptron/wiring.js";
import { byId, enable, onClick, say } from "./views/dom.js";
import { showConfusion } from "./views/experiment/confusion.js";
import { checkpointsFor, keepRun, showCurves } from "./views/experiment/curves.js";
import { showMistake } from "./views/experiment/mistake.js";
import { readSettings, settingsFault, settingsFromUrl, settingsToUrl } from "./views/experiment/settings.js";
import { tryOut } from "./views/experiment/tryout.js";

/** @typedef {import("./views/experiment/worker.js").Report} Report */

/** @type {{worker: Worker, settings: ReturnType<typeof readSettings>, curve: number[][]} | null} */
let run = null;
let phase = "ready";
const pace = byId("pace", HTMLSelectElement);

/** @param {"run" | "step" | "pause"} action */
function send(action) {
  if (phase === "done") reset();
  run ??= start();
  const { worker, settings } = run;
  worker.postMessage({
    action,
    settings,
    checkpoints: checkpointsFor(settings.passes),
    pace: Number(pace.value),
  });
  if (action === "run") showPhase("running");
}

function start() {
  const worker = new Worker(new URL("./views/experiment/worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => worker === run?.worker && showReport(data);
  worker.onerror = fail;
  settingsToUrl();
  byId("notice").replaceChildren();
  say("status", "loading");
  return { worker, settings: readSettings(), curve: [] };
}

function fail() {
  reset();
  say("notice", "failed");
}

function reset() {
  if (run) {
    run.worker.terminate();
    keepRun(run.settings, run.curve);
  }
  run = null;
  byId("notice").textContent = settingsFault();
  byId("progress", HTMLProgressElement).value = 0;
  byId("outcome").hidden = true;
  say("status", "ready");
  showMistake(null, 0);
  showCurves();
  showPhase("ready");
}

/** @param {string} next */
function showPhase(next) {
  phase = next;
  say("run", phase === "running" ? "pause" : "run");
  enable("run", !settingsFault());
  enable("step", !settingsFault() && phase !== "running");
}

/** @param {Report} report */
function showReport({ phase, seen, total, corrections, seconds, curve, mistake, outcome }) {
  if (!run || phase === "failed") return fail();
  const { settings } = run;
  run.curve = curve;
  const accuracy = curve.at(-1)?.[1] ?? 0;
  say("status", phase === "done" ? "done" : "progress", {
    seen,
    corrections,
    accuracy,
    seconds: +seconds.toFixed(2),
  });
  byId("progress", HTMLProgressElement).value = seen / total;
  showCurves(curve);
  showMistake(mistake, settings.units);
  showPhase(phase);
  if (phase !== "running")
    byId("announcement").textContent = byId(outcome ? "status" : "mistake-note").textContent;
  if (!outcome) return;
  byId("outcome").hidden = false;
  showConfusion(new Digits(outcome.records), outcome.answers);
  const metrics = { test: { MNIST: { accuracy: accuracy / 100 } } };
  tryOut({
    ...untrainedModel("experiment", randomLayer(settings), SIDE),
    V: outcome.V,
    training: settings,
    metrics,
  });
}

onClick("run", () => send(phase === "running" ? "pause" : "run"));
onClick("step", () => send("step"));
onClick("reset", reset);
pace.addEventListener("change", () => phase === "running" && send("run"));
byId("settings").addEventListener("input", () => {
  settingsToUrl();
  reset();
});
settingsFromUrl();
reset();
