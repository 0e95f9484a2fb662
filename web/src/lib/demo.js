/** @import { Demo } from "../../api/types.js" */
import { insist } from "./api.js";
import { Store, useStore } from "./store.js";

const demo = new Store(/** @type {Demo} */ ({ enabled: false, mail: true, faults: false, logins: [] }));

/** @type {Promise<unknown> | undefined} */
let reading;

/** Whether the shop is a demo. That never changes, so a page asks once. */
export function useDemo() {
  reading ??= insist("GET", "/api/auth/demo").then(
    (reply) => demo.set(reply),
    () => (reading = undefined),
  );
  return useStore(demo);
}
