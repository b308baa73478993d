// Plotly names the months only in English, so other languages get them as numbers.

const NUMERIC = { month: "%Y-%m", dayMonth: "%m-%d", dayMonthYear: "%Y-%m-%d" };

/** The part of Plotly's config that says how dates are written. */
export function dateConfig() {
  const english = document.documentElement.lang === "en";
  return english ? { locale: "en" } : { locale: "iso", locales: { iso: { format: NUMERIC } } };
}
