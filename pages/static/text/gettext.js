// Translation in the browser, from the same catalogue as Python's (fitcore/text/translation.py).
// The language can change while a page is open, so call these where the text is shown.

let catalogue = { code: "en", forms: [], messages: {} };
const fetched = new Map();

export function useCatalogue(given) {
  catalogue = given;
  document.documentElement.lang = given.code.replace("_", "-");
}

/** Fetch the catalogue at `url` once, and use it. */
export async function loadCatalogue(url) {
  if (!fetched.has(url)) {
    const loading = fetch(url).then((response) => response.json());
    loading.catch(() => fetched.delete(url));
    fetched.set(url, loading);
  }
  useCatalogue(await fetched.get(url));
}

/** The server reads this cookie on the visitor's next visit. */
export function rememberLanguage(code) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, and a classroom has none.
  document.cookie = `fit-explorer-language=${code}; path=/; max-age=31536000; samesite=lax`;
}

const filled = (text, values) => text.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);

/** `tr("About your line: {sum}", { sum })`. */
export const tr = (message, values = {}) => filled(catalogue.messages[message] || message, values);

/** For a message whose words depend on the count `n`, which `{n}` stands for. */
export function tr_n(singular, plural, n, values = {}) {
  const found = catalogue.messages[singular]?.[catalogue.forms[n < 200 ? n : 100 + (n % 100)]];
  return filled(found || (n === 1 ? singular : plural), { n: n.toLocaleString("en"), ...values });
}

/** For English words that have two meanings. The `context` tells translators which. */
export const tr_in = (context, message, values = {}) =>
  filled(catalogue.messages[`${context}|${message}`] || message, values);

/** Mark a message in a constant for translators. Pass it to `tr` where it is shown. */
export const tr_later = (message) => message;
