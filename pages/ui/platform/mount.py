"""Mounts a JavaScript module from static/ as a Streamlit component."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import msgspec
import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fitcore.text import current_language
from pages.ui.platform.assets import STATIC
from pages.ui.platform.languages import key_in_language

# Inline code loads from a blob, where relative imports fail, so it imports the module by its URL.
_LOADER = """
const mounts = new WeakMap();
export default function (component) {
  const { root, path, language, payload } = component.data;
  const at = (file) => new URL(`${root}assets/${file}`, location.href).href;
  const parent = component.parentElement;
  const words = import(at("text/gettext.js"))
    .then((gettext) => gettext.loadCatalogue(at(`messages/${language}.json`)));
  if (!mounts.has(parent)) {
    const host = parent.host ?? parent;
    host.ariaBusy = "true";
    mounts.set(parent, { loading: import(at(path)).finally(() => { host.ariaBusy = null; }) });
  }
  const mount = mounts.get(parent);
  const setTriggerValue = (name, value) => {
    // On a change of page Streamlit forgets a component that has no state, and its last message.
    if (!mount.used) component.setStateValue("used", true);
    mount.used = true;
    component.setTriggerValue(name, value);
  };
  Promise.all([mount.loading, words]).then(([module]) => {
    if (mounts.get(parent) !== mount) return;
    mount.cleanup = module.default({ ...component, setTriggerValue, data: JSON.parse(payload) });
  });
  return () => {
    mounts.delete(parent);
    mount.cleanup?.();
  };
}
"""


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return (value.astype(str) if value.dtype.kind == "M" else value).tolist()
    raise NotImplementedError(f"{type(value)} cannot be sent to the browser.")


def to_json(data: object) -> bytes:
    return msgspec.json.encode(data, enc_hook=_plain)


def root_path() -> str:
    """Where the app is on its host: `/`, or `/prefix/`."""
    prefix = st.get_option("server.baseUrlPath").strip("/")
    return f"/{prefix}/" if prefix else "/"


def mount(
    module: str,
    data: object,
    *,
    key: str,
    on: Mapping[str, Callable[[Any], object]] | None = None,
    isolated: bool = True,
) -> None:
    """Call the default export of `static/<module>` now, and again whenever `data` changes.

    `data` may hold dataclasses and arrays; NaN arrives as null, and dates as text. The module's
    `setTriggerValue(name, value)` calls `on[name](value)` before the next run. An `isolated`
    module draws in a shadow root, out of the page's styles.
    """
    key, language, payload = key_in_language(key), current_language(), to_json(data).decode()

    def hear(name: str, handler: Callable[[Any], object]) -> None:
        if (value := st.session_state.get(key, {}).get(name)) is not None:
            handler(value)

    listeners: dict[str, Any] = {
        f"on_{name}_change": partial(hear, name, handler) for name, handler in (on or {}).items()
    }
    name = "static_module" if isolated else "static_module_in_page"
    component = st.components.v2.component(name, js=_LOADER, isolate_styles=isolated)
    sent = {"root": root_path(), "path": module, "language": language, "payload": payload}
    component(key=key, data=sent, **listeners)


def add_style(name: str) -> None:
    st.html(STATIC / "styles" / f"{name}.css")


def hidden_container(name: str) -> DeltaGenerator:
    """A container that the style sheet hides, for a module that draws nothing."""
    return st.container(key=f"hidden-{name}")
