/** @import { Sale, Ticket } from "../../api/types.js" */
import { useEffect, useState } from "preact/hooks";
import { call, insist } from "../lib/api.js";
import { Mistake } from "../errors/explain.js";
import { t } from "../lib/i18n.js";
import { placesChanged } from "./places.js";

// Until somebody waits in a draw, the admin may change its product or raise its price. An entry that is on its way
// just then must not stand, because the shopper has not agreed to the new terms.

/** @type {(sale: Sale, agreed: Sale) => boolean} */
const isWorse = (sale, agreed) => sale.productId !== agreed.productId || sale.priceCents > agreed.priceCents;

const termsChanged = () =>
  new Mistake(
    t(
      "The sale's product or price has just changed, so you are not in line. Look at it, and join again if you still want it.",
    ),
  );

/**
 * Call it before an entry is sent again.
 * @param {Sale} agreed as the page showed it at the click
 */
export async function requireSameTerms(agreed) {
  if (isWorse(await call("GET", `/api/sales/${agreed.id}`), agreed)) throw termsChanged();
}

/**
 * Leaves the draw if a later reading of the sale shows that an edit came just before the entry.
 * @param {Sale} sale as it is now
 */
export function useDrawEntry(sale) {
  const [entry, setEntry] = useState(/** @type {{ ticket: Ticket, agreed: Sale } | undefined} */ (undefined));
  const [error, setError] = useState(/** @type {unknown} */ (undefined));
  useEffect(() => {
    if (!entry) return;
    if (!isWorse(sale, entry.agreed)) return setError(undefined);
    setEntry(undefined);
    insist("DELETE", `/api/sales/${sale.id}/tickets/${entry.ticket.id}`)
      .then(() => setError(termsChanged()), setError)
      .finally(() => placesChanged(sale.id));
  }, [sale, entry]);
  return { error, remember: setEntry };
}
