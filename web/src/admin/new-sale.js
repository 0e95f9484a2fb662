/** @import { NewSale, Product, Sale, Timetable } from "../../api/types.js" */
/** @import { Field } from "../ui/form.js" */
import { useState } from "preact/hooks";
import { postOnce } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { money } from "../lib/format.js";
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { fullName, listPrice, useStock } from "../shop/product-cards.js";
import { salesIn } from "../shop/sale-parts.js";
import { explain, Mistake } from "../errors/explain.js";
import { FormDialog } from "../ui/dialog.js";
import { Button } from "../ui/widgets.js";
import { saleFields, saleWarnings } from "./sale-fields.js";

const HOUR_MILLIS = 3_600_000;
const MAX_SIBLINGS = 40;
const USUAL_UNITS = 100;

/** @typedef {Product & { stock?: number }} Size a product that can be bought. Its stock may never have been set. */

/** @param {{ product?: Product, onDone: () => void }} props with no product, one of the first 200 on sale is chosen */
export function NewSaleButton({ product, onDone }) {
  const [openedAt, setOpenedAt] = useState(0);
  /** @type {Product[]} */
  const onSale = useResource(!product && "/api/products?limit=200").data?.items ?? [];
  return html`
    <${Button} class=${product ? undefined : "primary"} onClick=${() => setOpenedAt(now())}>${t("New sale")}<//>
    ${openedAt > 0 && html`<${NewSaleDialog} products=${product ? [product] : onSale} start=${openedAt} onDone=${onDone} onClose=${() => setOpenedAt(0)} />`}
  `;
}

/** @param {{ products: Product[], start: number, onDone: () => void, onClose: () => void }} props */
function NewSaleDialog({ products, start, onDone, onClose }) {
  const [typed, setTyped] = useState({ productId: "", fromStock: true });
  const product = products.find(({ id }) => id === typed.productId) ?? products.at(0);
  const { sizes, error } = useSizes(product);
  /** @type {Timetable | undefined} */
  const timetable = useResource("/api/sales").data;
  const defaults = {
    startsAt: new Date(start).toISOString(),
    endsAt: new Date(start + HOUR_MILLIS).toISOString(),
    limitPerBuyer: 1,
    payWithinSeconds: 300,
  };
  /** @type {Field[]} */
  const fields = [
    {
      name: "productId",
      label: t("Product"),
      choices: products.map((each) => [
        each.id,
        `${fullName(each)} · ${each.variantRequired ? listPrice(each) : money(each.priceCents)}`,
      ]),
    },
    ...saleFields(defaults, sizes?.map((size) => unitsField(size, sizes.length > 1, typed.fromStock)) ?? []),
    {
      name: "fromStock",
      label: t("Take it from the stock, and put back what is not sold"),
      type: "checkbox",
      value: true,
    },
    {
      name: "sharesLimitWith",
      label: t("Shares the limit of"),
      optional: true,
      choices: [
        ["", t("No other sale")],
        ...salesIn(timetable).map((sale) => /** @type {[string, string]} */ ([sale.id, `#${sale.id} ${sale.name}`])),
      ],
    },
  ];
  return html`<${FormDialog}
    title=${t("New sale")}
    note=${error ? html`<span role="alert">${t("The sizes and their stock cannot be read just now: {detail}", { detail: explain(error) })}</span>` : t("Times are in your own zone. Each size gets a sale, unless you give it 0, and all share one limit.")}
    fields=${fields}
    incomplete=${!sizes}
    onEdit=${setTyped}
    warn=${(/** @type {Partial<Sale>} */ sale) =>
      saleWarnings(
        sale,
        products.find(({ id }) => id === sale.productId),
      )}
    submit=${t("Create")}
    onSubmit=${(/** @type {any} */ values, /** @type {string} */ key) => create(values, sizes ?? [], key).then(onDone)}
    onClose=${onClose}
  />`;
}

/**
 * What a sale of this product would sell: its variants that are on sale, and itself unless a variant is required.
 * @param {Product} [product]
 * @returns {{ sizes?: Size[], error?: unknown }} no sizes until they and their stock are known
 */
function useSizes(product) {
  // From the admin's list, because the public list hides the variants of a parent that is off sale.
  const list = useResource(product && `/api/admin/products?variantOf=${product.id}&limit=200`);
  /** @type {Product[] | undefined} */
  const variants = list.data?.items;
  const all = product && variants && [product, ...variants.filter(({ onSale }) => onSale)];
  const { stock, error } = useStock(all?.map(({ id }) => id) ?? []);
  const sizes =
    stock && all?.filter((size) => !size.variantRequired).map((size) => ({ ...size, stock: stock.get(size.id) }));
  return { sizes, error: list.error ?? error };
}

/**
 * @param {Size} size
 * @param {boolean} isOneOfSeveral
 * @param {boolean} fromStock
 * @returns {Field}
 */
const unitsField = ({ id, name, option, stock }, isOneOfSeveral, fromStock) => ({
  name: `units-${id}`,
  label: isOneOfSeveral ? t("Units of {option}", { option: option ?? name }) : t("Units"),
  hint:
    stock === undefined
      ? t("No stock was ever set, so there is no limit.")
      : t("{available} in stock", { available: stock }),
  type: "number",
  value: Math.min(stock ?? USUAL_UNITS, USUAL_UNITS),
  attributes: { min: 0, max: fromStock ? stock : undefined },
});

/**
 * Each sale has its own idempotency key, so pressing Create again after a failure makes only those that are missing.
 * @param {NewSale & Record<string, any>} values
 * @param {Size[]} sizes
 * @param {string} key
 */
async function create({ sharesLimitWith, fromStock, ...values }, sizes, key) {
  if (sizes.length === 0)
    throw new Mistake(t("Each of its variants is off sale. Put them on sale, or press New sale beside one of them."));
  const wanted = sizes.filter(({ id }) => values[`units-${id}`] > 0);
  if (wanted.length === 0)
    throw new Mistake(t("A sale needs at least one unit. If none is in stock, restock the product first."));
  if (wanted.length > MAX_SIBLINGS)
    throw new Mistake(t("At most {count} sales can share a limit.", { count: MAX_SIBLINGS }));
  const sale = Object.fromEntries(Object.entries(values).filter(([name]) => !name.startsWith("units-")));
  // A field that is still at its default is left out, so the shop copies it from the sale whose limit is shared.
  const inherited = sharesLimitWith && {
    limitPerBuyer: sale.limitPerBuyer === 1 ? undefined : sale.limitPerBuyer,
    inviteOnly: sale.inviteOnly || undefined,
  };
  /** @type {string[]} */
  const made = [];
  try {
    for (const { id } of wanted) {
      const fields = {
        ...sale,
        ...(inherited || {}),
        productId: id,
        stock: values[`units-${id}`],
        fromInventory: fromStock ? undefined : false,
        sharesLimitWith: made[0] ?? (sharesLimitWith || undefined),
      };
      made.push((await postOnce("/api/admin/sales", fields, `${key}-${id}`)).id);
    }
  } catch (failure) {
    if (made.length === 0) throw failure;
    throw new Mistake(
      `${explain(failure)} ${t("These sales were made: {sales}. Press Create again, with nothing changed, for the rest.", { sales: made.map((id) => `#${id}`).join(", ") })}`,
    );
  }
}
