// A Plotly template in the colours of the visitor's theme.

const CLEAR = "rgba(0,0,0,0)";
const GRID = "rgba(128,138,155,0.22)";

export function template(style) {
  const [color, page, border, family] = ["text-color", "background-color", "border-color", "font"]
    .map((name) => `--st-${name}`)
    .map((name) => style.getPropertyValue(name).trim());
  const axis = {
    gridcolor: GRID,
    zerolinecolor: GRID,
    ticklabelstandoff: 4,
    title: { font: { size: 14 }, standoff: 10 },
  };
  return {
    layout: {
      font: { color, family, size: 12 },
      paper_bgcolor: page,
      plot_bgcolor: CLEAR,
      xaxis: axis,
      yaxis: axis,
      title: { x: 0, xanchor: "left" },
      // A halo keeps a label readable where a curve runs behind it.
      annotationdefaults: { font: { shadow: Array(8).fill(`0 0 3px ${page}`).join() } },
      legend: { bgcolor: CLEAR },
      hoverlabel: { bgcolor: page, bordercolor: border, font: { color, family } },
      modebar: { bgcolor: CLEAR, color: "rgb(128,138,155)", activecolor: color },
    },
  };
}
