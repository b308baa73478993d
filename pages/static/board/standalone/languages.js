// A page's own switch of language. The server writes the page afresh in the one that is chosen.

import { html } from "../../shared/dom.js";
import { rememberLanguage, tr } from "../../text/gettext.js";

/** `names` has each language's own name by its code, and `current` is the page's code. */
export function languageSwitch({ names, current }) {
  const onchange = () => {
    rememberLanguage(select.value);
    location.reload();
  };
  const options = Object.entries(names).map(([value, name]) => html("option", { value }, name));
  const select = html("select", { "aria-label": tr("Language"), onchange }, ...options);
  select.value = current;
  return html("footer", select);
}
