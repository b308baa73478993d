// Lights one model's marks and fades the others', by style alone, so that nothing is redrawn.

const FADED = 0.18;

/** Plotly puts a trace's `uid` in the class of its element. */
export const named = (trace, index) => ({ ...trace, uid: `n${index}` });

/** `slot` is a model's, or null to show the figure as it was sent. */
export function light(plot, slot) {
  if (!plot.data) return;
  const pointed = plot.data.some(({ meta }) => meta?.model === slot);
  const sideBySide = "xaxis2" in plot.layout;
  for (const { uid, meta, opacity = 1, mode, yaxis } of plot.data) {
    if (meta?.model === undefined) continue;
    const isCurve = yaxis === "y" && mode !== "none" && !meta.pixels;
    const other = sideBySide || isCurve ? FADED * opacity : 0;
    const own = meta.model === slot ? 1 : other;
    const marks = plot.querySelector(`.trace${uid}`);
    if (marks) marks.style.opacity = pointed ? own : opacity;
  }
  plot.layout.annotations?.forEach(({ name }, index) => {
    const label = plot.querySelector(`.annotation[data-index="${index}"]`);
    const faded = pointed && name?.startsWith("model ") && name !== `model ${slot}`;
    if (label) label.style.opacity = faded ? 2 * FADED : 1;
  });
}
