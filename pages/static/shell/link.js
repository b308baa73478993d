// The "Copy link" button. It also works on plain http, where a class has no navigator.clipboard.

import { tr } from "../text/gettext.js";

const VIEW = `
<style>
  button, input {
    box-sizing: border-box; width: 100%; min-height: 2.5rem; padding: 0 0.75rem; font: inherit;
    border: 1px solid var(--st-border-color); border-radius: var(--st-base-radius);
  }
  button { background: var(--st-primary-color); color: white; border: 0; cursor: pointer; }
  input {
    margin-top: 0.5rem; background: var(--st-secondary-background-color);
    color: var(--st-text-color); font-size: 0.875rem;
  }
</style>
<button type="button" aria-live="polite"></button>
<input readonly>`;

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

export default function ({ data, parentElement }) {
  if (!parentElement.querySelector("button")) {
    parentElement.appendChild(document.createElement("div")).innerHTML = VIEW;
  }
  const button = parentElement.querySelector("button");
  const field = parentElement.querySelector("input");
  field.setAttribute("aria-label", tr("Link to this work"));
  if (field.value !== data.link) button.textContent = tr("Copy link");
  field.value = data.link;
  field.onfocus = () => field.select();
  button.onclick = async () => {
    button.textContent = (await copy(field)) ? tr("Link copied") : tr("Copy the address below");
  };
}
