import { withQuery } from "./api.js";
import { Store } from "./store.js";

// Addresses live after the #, so the gateway serves one page and every other path stays the API's.
const read = () => new URL(`http://shop/${location.hash.replace(/^#\/*/, "")}`);

export const address = new Store(read());
addEventListener("hashchange", () => address.set(read()));

/** @param {string} path such as /cart */
export function go(path) {
  location.hash = path;
}

/**
 * Goes there without a new step in the history.
 * @param {string} path
 */
export const redirect = (path) => location.replace(`#${path}`);

/** For work that takes time. The function that it returns tells whether the user is still on the same page. */
export function rememberPage() {
  const { pathname } = address.value;
  return () => read().pathname === pathname;
}

/**
 * The present address with other parameters. An empty one is removed.
 * @param {Record<string, string | undefined>} parameters
 */
export function here(parameters) {
  const { pathname, searchParams } = address.value;
  return withQuery(pathname, { ...Object.fromEntries(searchParams), ...parameters });
}

/** @param {string} name */
export const parameter = (name) => address.value.searchParams.get(name) ?? "";

/** The link to the sign-in page, which comes back here afterwards. */
export function signInLink() {
  const { pathname, search, searchParams } = address.value;
  const signingIn = ["/login", "/register"].includes(pathname);
  return `#${withQuery("/login", { next: signingIn ? searchParams.get("next") : pathname + search })}`;
}
