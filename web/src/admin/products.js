/** @import { Paged } from "../lib/hooks.js" */
/** @import { Product } from "../lib/types.js" */
/** @import { Field } from "../ui/form.js" */
import { useState } from "preact/hooks";
import { call, withQuery } from "../lib/api.js";
import { count, money } from "../lib/format.js";
import { usePaged, useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { DialogButton } from "../ui/dialog.js";
import { Picture, Title } from "../ui/widgets.js";
import { NewSale } from "./new-sale.js";
import { Restock, table } from "./parts.js";

export function Products() {
  const [q, setQ] = useState("");
  /** @type {Paged<Product>} */
  const list = usePaged(withQuery("/api/admin/products", { q }));
  useResource("/api/sales?limit=1"); // For the shop's time, which a new sale starts at.
  return html`
    <div class="spread heading">
      <${Title} text=${t("Products")} />
      <div class="actions">
        <input
          type="search"
          aria-label=${t("Filter by name")}
          placeholder=${t("Filter by name")}
          onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => setQ(event.currentTarget.value)}
        />
        <${DialogButton}
          label=${t("New product")}
          kind="primary"
          fields=${fields({ onSale: true })}
          submit=${t("Create")}
          onSubmit=${(/** @type {unknown} */ values) => call("POST", "/api/admin/products", values).then(list.reload)}
        />
      </div>
    </div>
    ${table(list, [
      [
        t("Product"),
        (product) =>
          html`<a class="thumbed" href="#/products/${product.id}"
            ><${Picture} url=${product.imageUrl} />${product.name}</a
          >`,
      ],
      [t("Price"), (product) => money(product.priceCents)],
      [
        t("Status"),
        ({ onSale }) =>
          html`<span class="badge ${onSale ? "paid" : ""}">${onSale ? t("On sale") : t("Off sale")}</span>`,
      ],
      [t("Stock"), (product) => html`<${Inventory} product=${product} />`],
      [
        "",
        (product) =>
          html`<div class="actions">
            <${NewSale} product=${product} onDone=${() => go("/admin/sales")} />
            <${DialogButton}
              label=${t("Edit")}
              fields=${fields(product)}
              submit=${t("Save")}
              onSubmit=${(/** @type {unknown} */ values) => call("PATCH", `/api/admin/products/${product.id}`, values).then(list.reload)}
            />
          </div>`,
      ],
    ])}
  `;
}

/** @param {{ product: Product }} props */
function Inventory({ product }) {
  const { data, reload } = useResource(`/api/inventory/${product.id}`);
  return html`<div class="actions">
    <output class="units">${data && count(data.available)}</output>
    <${Restock} path="/api/admin/inventory/${product.id}/restock" name=${product.name} onDone=${reload} />
  </div>`;
}

/**
 * @param {Partial<Product>} product
 * @returns {Field[]}
 */
const fields = (product) => [
  { name: "name", label: t("Product name"), value: product.name, attributes: { maxlength: 200 } },
  { name: "priceCents", label: t("Price in yuan"), type: "money", value: product.priceCents },
  { name: "imageUrl", label: t("Picture's address (optional)"), value: product.imageUrl, optional: true },
  { name: "description", label: t("Description"), type: "long", value: product.description, optional: true },
  { name: "onSale", label: t("On sale"), type: "checkbox", value: product.onSale },
];
