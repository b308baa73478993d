// What the top bar needs from the browser: keys for Undo and Redo, and the visitor's language.

import { rememberLanguage } from "../text/gettext.js";

const TYPING = "textarea, input:is([type=text], [type=number], [type=search], :not([type]))";

// Ctrl+Z and Ctrl+Y press the buttons, unless a text box or a component has a use for them.
addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  if (event.defaultPrevented || event.composedPath()[0].matches?.(TYPING)) return;
  event.preventDefault();
  const name = key === "y" || event.shiftKey ? "redo" : "undo";
  document.querySelector(`.st-key-${name} button`)?.click();
});

export default function ({ data }) {
  // Streamlit's button for the sidebar has no label, so the style sheet gives it this one.
  document.documentElement.style.setProperty("--sidebar-label", JSON.stringify(data.sidebar));
  if (data.chosen) rememberLanguage(data.chosen);
}
