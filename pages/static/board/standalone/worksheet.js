// A worksheet: the board on the points that are written into its page.

import { openStandalone, pageData } from "./local.js";

const handout = pageData();
// The landscape and R² are worked out from the best line, so they come only with it.
const withAnswer = {
  tools: ["pins", "landscape", "areas", "marker", "options"],
  controls: ["best", "reset"],
};
const without = { tools: ["pins", "marker", "options"], controls: ["reset"] };

openStandalone(handout, handout.scene.answer.best ? withAnswer : without);
