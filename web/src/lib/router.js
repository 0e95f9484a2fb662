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

/** The link to the sign-in page, which comes back here afterwards. */
export function signInLink() {
  const { pathname, search, searchParams } = address.value;
  const signingIn = ["/login", "/register"].includes(pathname);
  return `#${withQuery("/login", { next: signingIn ? searchParams.get("next") : pathname + search })}`;
}
