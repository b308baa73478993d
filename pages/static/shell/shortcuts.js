// Ctrl+Z and Ctrl+Y press Undo and Redo, unless a text box or a component has a use for them.

const TYPING = "textarea, input:is([type=text], [type=number], [type=search], :not([type]))";

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  if (event.defaultPrevented || event.composedPath()[0].matches?.(TYPING)) return;
  event.preventDefault();
  const name = key === "y" || event.shiftKey ? "redo" : "undo";
  document.querySelector(`.st-key-${name} button`)?.click();
});

export default function () {}
