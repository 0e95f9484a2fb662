/** @import { Inventory, InventoryCorrection, Product, ProductFields, Sale, Timetable } from "../../api/types.js" */
/** @import { Paged, Resource } from "../lib/hooks.js" */
/** @import { Field } from "../ui/form.js" */
import { useState } from "preact/hooks";
import { call, postOnce, withQuery } from "../lib/api.js";
import { count, money } from "../lib/format.js";
import { usePaged, useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go, parameter, rememberPage } from "../lib/router.js";
import { fullName, listPrice, useProducts } from "../shop/product-cards.js";
import { salesIn } from "../shop/sale-parts.js";
import { DialogButton } from "../ui/dialog.js";
import { Picture, Title } from "../ui/widgets.js";
import { NewSaleButton } from "./new-sale.js";
import { ProductImport } from "./product-import.js";
import { Done, ExportButton, FilterBox, Restock, table } from "./parts.js";

export function Products() {
  const q = parameter("q");
  const stillHere = rememberPage();
  const [done, setDone] = useState("");
  const [imports, setImports] = useState(0);
  /** @type {Paged<Product>} */
  const list = usePaged(withQuery("/api/admin/products", { q, newestFirst: "true" }));
  /** @type {Resource<Timetable>} The reply also sets the shop's clock. */
  const timetable = useResource("/api/sales");
  const sales = salesIn(timetable.data);
  const onFlashSale = useProducts(sales.map((sale) => sale.productId));
  const parents = useProducts(
    list.data?.items.flatMap(({ variantOf, imageUrl }) => (variantOf && !imageUrl ? [variantOf] : [])) ?? [],
  );

  /** @param {string} text */
  function changed(text) {
    setDone(text);
    list.reload();
    timetable.reload();
  }
  /** @type {(parent?: Product) => (values: ProductFields, key: string) => Promise<void>} */
  const creating = (parent) => async (values, key) => {
    const product = await postOnce(
      "/api/admin/products",
      { ...values, sku: values.sku?.trim() || undefined, variantOf: parent?.id },
      key,
    );
    changed(t("{name} was created.", { name: fullName(product) }));
  };
  /** @type {(product: Product) => (changes: unknown) => Promise<void>} */
  const saving = (product) => (changes) =>
    call("PATCH", `/api/admin/products/${product.id}`, changes).then(() => changed(""));
  /** @param {string} text */
  function imported(text) {
    changed(text);
    setImports(imports + 1); // A new key makes every row reload its stock.
  }

  return html`
    <div class="spread heading">
      <${Title} text=${t("Products")} />
      <div class="actions">
        <${FilterBox} label=${t("Filter by name or SKU")} />
        <${ExportButton} path="/api/admin/products/export" fileName="products.csv" />
        <${DialogButton}
          label=${t("New product")}
          kind="primary"
          fields=${newFields({})}
          submit=${t("Create")}
          onSubmit=${creating()}
        />
      </div>
    </div>
    <${ProductImport} onDone=${imported} />
    <${Done} text=${done} />
    ${table(list, [
      [
        t("Product"),
        (product) =>
          html`<a class="thumbed" href="#/products/${product.id}"
            ><${Picture} url=${product.imageUrl ?? parents.get(product.variantOf ?? "")?.imageUrl} /><span
              >${fullName(product)} <small>${product.sku}</small></span
            ></a
          >`,
      ],
      [t("Price"), (product) => (product.variantRequired ? listPrice(product) : money(product.priceCents))],
      [
        t("Status"),
        (product) =>
          html`<${Status}
            product=${product}
            sales=${sales.filter(({ productId }) => productId === product.id || onFlashSale.get(productId)?.variantOf === product.id)}
            onDone=${timetable.reload}
          />`,
      ],
      [
        t("Stock"),
        (product) =>
          product.variantRequired ? "–" : html`<${Stock} key=${imports} product=${product} sales=${sales} />`,
      ],
      [
        "",
        (product) =>
          html`<div class="actions">
            <${NewSaleButton} product=${product} onDone=${() => stillHere() && go("/admin/sales")} />
            <${DialogButton}
              label=${t("Edit")}
              note=${!product.variantOf && t("If it has variants, each keeps its own name and price. Taking it off sale takes them off too.")}
              fields=${fields(product)}
              onlyChanges
              submit=${t("Save")}
              onSubmit=${saving(product)}
            />
            ${!product.variantOf && html`<${DialogButton} label=${t("Add a variant")} fields=${newFields(product)} submit=${t("Create")} onSubmit=${creating(product)} />`}
          </div>`,
      ],
    ])}
  `;
}

/** @param {{ product: Product, sales: Sale[], onDone: () => void }} props */
function Status({ product, sales, onDone }) {
  if (product.onSale && !product.parentOffSale) return html`<span class="badge paid">${t("On sale")}</span>`;
  const closeAll = () =>
    Promise.all(sales.map(({ id }) => call("POST", `/api/admin/sales/${id}/close`))).finally(onDone);
  return html`<span class="badge">${t("Off sale")}</span>
    ${product.parentOffSale && html`<small>${t("Its parent product is off sale.")}</small>`}
    ${
      sales.length > 0 &&
      html`<div class="notice warning" role="status">
        <p>${t("Flash sales that still sell it: {count}.", { count: sales.length })}</p>
        <${DialogButton}
          label=${t("Close those sales")}
          note=${t("Their orders stay as they are. Shoppers who lose their place in line: {waiting}.", { waiting: sales.reduce((sum, sale) => sum + sale.waiting, 0) })}
          onSubmit=${closeAll}
        />
      </div>`
    }`;
}

/** @param {{ product: Product, sales: Sale[] }} props */
function Stock({ product, sales }) {
  const inSales = sales
    .filter(({ productId, fromInventory }) => productId === product.id && fromInventory)
    .reduce((sum, sale) => sum + sale.available, 0);
  /** @type {Resource<Inventory>} */
  const { data, reload } = useResource(`/api/inventory/${product.id}`);
  const path = `/api/admin/inventory/${product.id}`;
  /** @type {(values: InventoryCorrection) => Promise<void>} */
  const correct = ({ available }) => call("PUT", path, { available, was: data?.available }).finally(reload);
  return html`<div class="actions">
    <output class="units">${data && count(data.available)}</output>
    <${Restock} path="${path}/restock" name=${fullName(product)} onDone=${reload} />
    ${
      data &&
      html`<${DialogButton}
        label=${t("Correct")}
        note=${fullName(product)}
        fields=${[{ name: "available", label: t("Units in stock"), type: "number", value: data.available, attributes: { min: 0 } }]}
        submit=${t("Save")}
        onSubmit=${correct}
      />`
    }
    ${inSales > 0 && html`<small>${t("Besides {units} in flash sales", { units: inSales })}</small>`}
  </div>`;
}

/**
 * @param {Partial<Product>} product
 * @returns {Field[]}
 */
const fields = (product) => [
  { name: "name", label: t("Product name"), value: product.name, attributes: { maxlength: 200 } },
  { name: "priceCents", label: t("Price in yuan"), type: "money", value: product.priceCents },
  { name: "sku", label: t("SKU"), value: product.sku, optional: !product.sku, attributes: { maxlength: 64 } },
  {
    name: "option",
    label: product.variantOf ? t("Option, such as a size") : t("Option, such as a size (optional)"),
    value: product.option,
    optional: !product.variantOf,
    attributes: { maxlength: 50 },
  },
  {
    name: "imageUrl",
    label: t("Picture's address (optional)"),
    type: "picture",
    value: product.imageUrl,
    hint: product.variantOf ? t("Without a picture or a description of its own, it shows its parent's.") : undefined,
    optional: true,
  },
  { name: "description", label: t("Description"), type: "long", value: product.description, optional: true },
  { name: "onSale", label: t("On sale"), type: "checkbox", value: product.onSale },
];

/**
 * @param {Partial<Product>} parent what a new variant starts from
 * @returns {Field[]}
 */
const newFields = (parent) => [
  ...fields({ name: parent.name, priceCents: parent.priceCents, variantOf: parent.id, onSale: true }),
  {
    name: "stock",
    label: t("Units in stock"),
    hint: t("Leave it empty to sell the product in flash sales alone."),
    type: "number",
    optional: true,
    attributes: { min: 0 },
  },
];
