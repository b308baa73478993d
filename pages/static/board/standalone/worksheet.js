// A worksheet: the board on the points that are written into its page.

import { openAlone, pageData } from "./alone.js";

const handout = pageData();
// The landscape and R² are worked out from the best line, so they come only with it.
const withAnswer = {
  tools: ["pins", "landscape", "areas", "marker", "options"],
  controls: ["best", "reset"],
};
const without = { tools: ["pins", "marker", "options"], controls: ["reset"] };

openAlone(handout, handout.scene.answer.best ? withAnswer : without);
