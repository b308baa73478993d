// What a click on a link to another page needs besides Streamlit's own handling.

const LINK = 'a[data-testid*="Nav"]';
let queued = false;

// A press sends what was typed or dragged, but Streamlit posts that from a timer. On a slow device
// the click would overtake the timer and the change would be lost, so the click queues behind it.
function follow(event) {
  const link = event.target.closest?.(LINK);
  if (!link || queued || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  event.stopPropagation();
  setTimeout(() => {
    queued = true;
    link.click();
    queued = false;
  });
}

addEventListener("click", follow, true);

// On a phone the sidebar covers the page, so the button that leads to Compare also closes it.
addEventListener("click", (event) => {
  if (event.target.closest?.(".st-key-find-best button") && innerWidth < 768) {
    document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
  }
});
