// The drawing page.

import { announceAnswer, showAnswer } from "./views/answer.js";
import { drawingInputs } from "./views/reader/drawing.js";
import { acceptFiles } from "./views/reader/files.js";
import { layerStage } from "./views/reader/layer-stage.js";
import { modelChooser } from "./views/reader/models.js";
import { Reader } from "./views/reader/reader.js";
import { retinaStage } from "./views/reader/retina-stage.js";
import { hasServer, serverCheck } from "./views/reader/server.js";
import { sharePanel } from "./views/reader/share-panel.js";
import { teachPanel } from "./views/reader/teach-panel.js";
import { unitPanel } from "./views/reader/unit-panel.js";
import { whyPanel } from "./views/reader/why-panel.js";

document.body.classList.toggle("compact", new URLSearchParams(location.search).has("compact"));

const reader = new Reader();
reader.onReading(({ model, answer }) => showAnswer(model.classes, answer));
reader.onSettled(announceAnswer);
for (const view of [retinaStage, layerStage, whyPanel, unitPanel, sharePanel]) view(reader);
if (hasServer) serverCheck(reader);
acceptFiles(modelChooser(teachPanel(reader)), drawingInputs(reader));
