// The lesson page.

import { bicycleFigure } from "./views/lesson/bicycle.js";
import { boundFigure } from "./views/lesson/bound.js";
import { judgingFigure } from "./views/lesson/judging.js";
import { learningFigure } from "./views/lesson/learning.js";
import { limitsFigure } from "./views/lesson/limits.js";
import { lineFigure } from "./views/lesson/line.js";
import { miniatureFigure } from "./views/lesson/miniature.js";
import { quizFigure } from "./views/lesson/quiz.js";

bicycleFigure();
lineFigure();
learningFigure();
boundFigure();
limitsFigure();
miniatureFigure();
judgingFigure();
quizFigure();
