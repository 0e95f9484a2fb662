/** @import { NewSale, Product, Sale, Timetable } from "../../api/types.js" */
/** @import { Field } from "../ui/form.js" */
import { useState } from "preact/hooks";
import { call, postOnce } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { money } from "../lib/format.js";
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { fullName } from "../shop/product-cards.js";
import { salesIn } from "../shop/sale-parts.js";
import { explain, Mistake } from "../errors/explain.js";
import { FormDialog } from "../ui/dialog.js";
import { Button } from "../ui/widgets.js";
import { saleFields, saleWarnings } from "./sale-fields.js";

const HOUR_MILLIS = 3_600_000;
const MAX_SIBLINGS = 40;

/** @param {{ product?: Product, onDone: () => void }} props with no product, one of the first 200 on sale is chosen */
export function NewSaleButton({ product, onDone }) {
  const [openedAt, setOpenedAt] = useState(0);
  /** @type {Product[]} */
  const onSale = useResource(!product && "/api/products?limit=200").data?.items ?? [];
  /** @type {Timetable | undefined} */
  const timetable = useResource(openedAt > 0 && "/api/sales").data;
  const products = product ? [product] : onSale;
  return html`
    <${Button} class=${product ? undefined : "primary"} onClick=${() => setOpenedAt(now())}>${t("New sale")}<//>
    ${
      openedAt > 0 &&
      html`<${FormDialog}
        title=${t("New sale")}
        note=${t("Times are in your own zone. A product with variants gets a sale for each that is on sale, with that many units and one limit for all.")}
        fields=${fields(products, salesIn(timetable), openedAt)}
        warn=${(/** @type {Partial<Sale>} */ sale) =>
          saleWarnings(
            sale,
            products.find(({ id }) => id === sale.productId),
          )}
        submit=${t("Create")}
        onSubmit=${(/** @type {any} */ sale, /** @type {string} */ key) => create(sale, products, key).then(onDone)}
        onClose=${() => setOpenedAt(0)}
      />`
    }
  `;
}

/**
 * Each sale has its own idempotency key, so pressing Create again after a failure makes only those that are missing.
 * @param {NewSale} values
 * @param {Product[]} products
 * @param {string} key
 */
async function create({ sharesLimitWith, ...sale }, products, key) {
  /** @type {Product[]} From the admin's list, because the public list hides the variants of a parent that is off sale. */
  const variants = (await call("GET", `/api/admin/products?variantOf=${sale.productId}&limit=200`)).items;
  const isAnOption = variants.length === 0 || products.some(({ id, option }) => id === sale.productId && option);
  const productIds = [
    ...(isAnOption ? [sale.productId] : []),
    ...variants.filter(({ onSale }) => onSale).map(({ id }) => id),
  ];
  if (productIds.length === 0)
    throw new Mistake(t("Each of its variants is off sale. Put them on sale, or press New sale beside one of them."));
  if (productIds.length > MAX_SIBLINGS)
    throw new Mistake(t("At most {count} sales can share a limit.", { count: MAX_SIBLINGS }));
  // A field that is still at its default is left out, so the shop copies it from the sale whose limit is shared.
  const inherited = sharesLimitWith && {
    limitPerBuyer: sale.limitPerBuyer === 1 ? undefined : sale.limitPerBuyer,
    inviteOnly: sale.inviteOnly || undefined,
  };
  /** @type {string[]} */
  const made = [];
  try {
    for (const productId of productIds) {
      const fields = {
        ...sale,
        ...(inherited || {}),
        productId,
        sharesLimitWith: made[0] ?? (sharesLimitWith || undefined),
      };
      made.push((await postOnce("/api/admin/sales", fields, `${key}-${productId}`)).id);
    }
  } catch (failure) {
    if (made.length === 0) throw failure;
    throw new Mistake(
      `${explain(failure)} ${t("These sales were made: {sales}. Press Create again, with nothing changed, for the rest.", { sales: made.map((id) => `#${id}`).join(", ") })}`,
    );
  }
}

/**
 * @param {Product[]} products
 * @param {Sale[]} sales
 * @param {number} start
 * @returns {Field[]}
 */
const fields = (products, sales, start) => [
  {
    name: "productId",
    label: t("Product"),
    choices: products.map((product) => [product.id, `${fullName(product)} · ${money(product.priceCents)}`]),
  },
  ...saleFields({
    total: 100,
    startsAt: new Date(start).toISOString(),
    endsAt: new Date(start + HOUR_MILLIS).toISOString(),
    limitPerBuyer: 1,
    payWithinSeconds: 300,
  }),
  {
    name: "sharesLimitWith",
    label: t("Shares the limit of"),
    optional: true,
    choices: [
      ["", t("No other sale")],
      ...sales.map((sale) => /** @type {[string, string]} */ ([sale.id, `#${sale.id} ${sale.name}`])),
    ],
  },
];
