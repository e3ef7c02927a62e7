// Trains off the page's thread. One worker serves one run; a reset ends it.

import { loadTestDigits, loadTrainingDigits } from "../../perceptron/mnist.js";
import { TrainingRun } from "../../perceptron/training-run.js";

/**
 * @typedef {object} Command
 * @property {"run" | "step" | "pause"} action
 * @property {import("../../perceptron/training-run.js").Settings} settings
 * @property {number[]} checkpoints the counts of inputs after which to test
 * @property {number} pace inputs a second
 *
 * @typedef {object} Report
 * @property {"running" | "paused" | "done" | "failed"} phase
 * @property {number} seen
 * @property {number} total
 * @property {number} corrections
 * @property {number} seconds spent learning, without the tests
 * @property {number[][]} curve [inputs, accuracy]
 * @property {{index: number, truth: number, answer: number, retina: Uint8Array, active: Int32Array} | null} mistake
 * @property {{V: Int32Array[], answers: number[], records: Uint8Array} | null} outcome
 */

const SLICE = 500; // inputs between looks at the clock
const SLICE_MS = 80;

/** @type {import("../../perceptron/mnist.js").Digits[] | undefined} */
let digits;
/** @type {Command} */
let command;
let working = false;
/** @type {TrainingRun | undefined} */
let run;
let seconds = 0;
/** @type {number[][]} */
const curve = [];

addEventListener("message", async ({ data: next }) => {
  command = next;
  if (working) return;
  working = true;
  await work().catch(() => postMessage({ phase: "failed" }));
  working = false;
});

async function work() {
  digits ??= await Promise.all([loadTrainingDigits(), loadTestDigits()]);
  const [training, test] = digits;
  run ??= new TrainingRun(command.settings, training);
  for (let phase = "running"; phase === "running"; ) {
    const checkpoint = command.checkpoints[curve.length];
    const [start, corrections] = [performance.now(), run.corrections];
    const stepping = command.action === "step";
    const stepped = () => stepping && run?.corrections !== corrections;
    const limit = Math.min(checkpoint, run.seen + Math.ceil((command.pace * SLICE_MS) / 1000));
    while (
      command.action !== "pause" &&
      run.seen < limit &&
      !stepped() &&
      performance.now() - start < SLICE_MS
    ) {
      run.advance(Math.min(run.seen + SLICE, limit), stepping);
    }
    seconds += (performance.now() - start) / 1000;

    const answers = run.seen === checkpoint ? run.answers(test) : [];
    const right = answers.filter((answer, index) => answer === test.label(index)).length;
    if (answers.length) curve.push([checkpoint, (100 * right) / test.length]);

    if (run.seen === run.total) phase = "done";
    else if (command.action === "pause" || stepped()) phase = "paused";
    const outcome = phase === "done" ? { V: run.model.V, answers, records: test.records } : null;
    const { seen, total } = run;
    postMessage({
      phase,
      seen,
      total,
      corrections: run.corrections,
      seconds,
      curve,
      mistake: mistakeOf(run),
      outcome,
    });
    const rest = Number.isFinite(command.pace) ? start + SLICE_MS - performance.now() : 0;
    if (phase === "running") await new Promise((resolve) => setTimeout(resolve, rest)); // lets commands in
  }
}

/** @param {TrainingRun} run */
function mistakeOf({ lastMistake, digits: training, model }) {
  if (!lastMistake) return null;
  const retina = training.retina(lastMistake.index);
  return { ...lastMistake, retina, active: model.layer.fire(retina).slice() };
}
