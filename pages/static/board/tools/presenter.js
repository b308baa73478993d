// Presenter mode: the board alone, full screen, with everything larger.

import { button } from "../../shared/dom.js";
import { tr } from "../../text/gettext.js";

export function presenter(lesson, root, focusPlot) {
  let presenting = false;

  function present(on) {
    presenting = on;
    root.classList.toggle("presenting", on);
    // As a popover the board covers the window even where full screen is refused, as on a phone.
    root.popover = on ? "manual" : null;
    if (on) {
      root.showPopover?.();
      focusPlot();
    }
    lesson.changed();
  }

  async function toggle() {
    if (presenting) return leave();
    // The board must be the last to join the top layer, or the full-screen page would cover it.
    await document.documentElement.requestFullscreen?.().catch(() => {});
    present(true);
  }

  function leave() {
    if (!presenting) return;
    present(false);
    if (document.fullscreenElement) document.exitFullscreen();
  }

  const element = button(() => (presenting ? tr("Stop presenting") : tr("Present")), toggle, {
    class: "chip",
    title: tr("Full screen, in large type"),
    shown: () => lesson.view.toolbar || lesson.showsClass || presenting,
  });
  return { element, leave, isOn: () => presenting };
}
