/** @import { Product } from "../lib/types.js" */
/** @import { Field } from "../ui/form.js" */
import { useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { money } from "../lib/format.js";
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Button } from "../ui/widgets.js";

const HOUR_MILLIS = 3_600_000;

/** @param {{ product?: Product, onDone: () => void }} props with no product, one of the first 200 on sale is chosen */
export function NewSale({ product, onDone }) {
  const [openedAt, setOpenedAt] = useState(0);
  /** @type {Product[]} */
  const onSale = useResource(!product && "/api/products?limit=200").data?.items ?? [];
  return html`
    <${Button} class=${product ? undefined : "primary"} onClick=${() => setOpenedAt(now())}>${t("New sale")}<//>
    ${
      openedAt > 0 &&
      html`<${FormDialog}
        title=${t("New sale")}
        note=${t("Times are in your own zone.")}
        fields=${fields(product ? [product] : onSale, openedAt)}
        submit=${t("Create")}
        onSubmit=${(/** @type {unknown} */ sale) => call("POST", "/api/admin/sales", sale).then(onDone)}
        onClose=${() => setOpenedAt(0)}
      />`
    }
  `;
}

/**
 * @param {Product[]} products
 * @param {number} start
 * @returns {Field[]}
 */
const fields = (products, start) => [
  {
    name: "productId",
    label: t("Product"),
    choices: products.map((product) => [product.id, `${product.name} · ${money(product.priceCents)}`]),
  },
  { name: "priceCents", label: t("Price in yuan"), type: "money" },
  { name: "stock", label: t("Units"), type: "number", value: 100, attributes: { min: 1 } },
  { name: "startsAt", label: t("Starts"), type: "time", value: start },
  { name: "endsAt", label: t("Ends"), type: "time", value: start + HOUR_MILLIS },
  { name: "limitPerBuyer", label: t("Limit for each shopper"), type: "number", value: 1, attributes: { min: 1 } },
  { name: "payWithinSeconds", label: t("Seconds to pay"), type: "number", value: 300, attributes: { min: 1 } },
  { name: "lineOpensAt", label: t("The draw opens (optional)"), type: "time", optional: true },
  {
    name: "stockMode",
    label: t("Stock is kept as"),
    choices: [
      ["counter", t("A counter")],
      ["tokens", t("Numbered units")],
    ],
  },
];
