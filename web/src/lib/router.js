import { withQuery } from "./api.js";
import { Store } from "./store.js";

// The page's URL is the part after the #, so the gateway serves one page and every other path stays the API's.
const read = () => new URL(`http://shop/${location.hash.replace(/^#\/*/, "")}`);

export const pageUrl = new Store(read());
addEventListener("hashchange", () => pageUrl.set(read()));

/** @param {string} path such as /cart */
export function go(path) {
  location.hash = path;
}

/**
 * Goes to a page without a new step in the history.
 * @param {string} path
 */
export function redirect(path) {
  location.replace(`#${path}`);
  pageUrl.set(read()); // At once, so that nothing more is drawn or asked for on the old page.
}

/** Call it before slow work. The returned function tells whether the user is still on the same page. */
export function rememberPage() {
  const { pathname } = pageUrl.value;
  return () => read().pathname === pathname;
}

/**
 * The page's URL with these parameters changed. An empty parameter is removed.
 * @param {Record<string, string | undefined>} parameters
 */
export function here(parameters) {
  const { pathname, searchParams } = pageUrl.value;
  return withQuery(pathname, { ...Object.fromEntries(searchParams), ...parameters });
}

/** @param {string} name */
export const parameter = (name) => pageUrl.value.searchParams.get(name) ?? "";

/** The id of the sale whose page this is, if it is one. */
export const shownSaleId = () => /^\/sales\/(\d+)$/.exec(pageUrl.value.pathname)?.[1];

/** The link to the sign-in page, which comes back here afterwards. */
export function signInLink() {
  const { pathname, search, searchParams } = pageUrl.value;
  const signingIn = ["/login", "/register", "/forgot", "/reset", "/confirm-email"].includes(pathname);
  return `#${withQuery("/login", { next: signingIn ? searchParams.get("next") : pathname + search })}`;
}
