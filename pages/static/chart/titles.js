// Plotly lets an axis title that is too long run off both ends of the chart.

// A character, or the entity that stands for one.
const LETTER = /&#?\w+;|./gu;
// In pixels: how far the toolbar reaches past the left margin.
const TOOLBAR = 30;
let pen;

/** The text, cut in the middle so that it keeps any units at its end. */
function cut(text, room) {
  const letters = text.match(LETTER) ?? [];
  const fits = (words) => pen.measureText(words.replace(/&#?\w+;/g, "&")).width <= room;
  let shown = text;
  for (let half = (letters.length - 1) >> 1; half > 0 && !fits(shown); half--)
    shown = [...letters.slice(0, half), "…", ...letters.slice(-half)].join("");
  return shown;
}

/** Shorten the titles in a layout that has its width and its template. */
export function fitTitles(layout) {
  const { width, height, margin, template } = layout;
  const { font, xaxis: styled } = template.layout;
  pen ??= document.createElement("canvas").getContext("2d");
  pen.font = `${styled.title.font.size}px ${font.family}`;
  for (const [name, axis] of Object.entries(layout)) {
    if (!/^[xy]axis/.test(name) || !axis.title?.text) continue;
    const [start, end] = axis.domain ?? [0, 1];
    const across = (width - margin.l - margin.r) * (end - start) - 2 * TOOLBAR;
    const up = (height - margin.t - margin.b) * (end - start) + 20;
    axis.title.text = cut(axis.title.text, name.startsWith("x") ? across : up);
  }
}
