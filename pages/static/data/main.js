// The table editor's mount: Streamlit calls this with the server's data, each time that changes.

import { html } from "../shared/dom.js";
import { createEditor } from "./editor.js";

const mounted = new WeakMap();

function open(parent) {
  const mount = { editor: createEditor((message) => mount.send("message", message)) };
  const sheet = html("link", {
    rel: "stylesheet",
    href: new URL("editor.css", import.meta.url),
    onload: () => parent.append(mount.editor.root),
  });
  parent.replaceChildren(sheet);
  return mount;
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!mounted.has(parentElement)) mounted.set(parentElement, open(parentElement));
  const mount = mounted.get(parentElement);
  mount.send = setTriggerValue;
  mount.editor.update(data);
  return () => {
    mounted.delete(parentElement);
    mount.editor.close();
  };
}
