/** Scrolls to the tabs that hold this component, which on a phone are far below the checks. */
export default function reveal({ parentElement }) {
  parentElement.host.closest('[data-testid="stTabs"]').scrollIntoView({ block: "start" });
}
