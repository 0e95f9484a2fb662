/** @import { Address, Order } from "../../api/types.js" */
/** @import { Field } from "../ui/form.js" */
import { insist } from "../lib/api.js";
import { useDemo } from "../lib/demo.js";
import { dateTime } from "../lib/format.js";
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { user } from "../lib/session.js";
import { DialogButton } from "../ui/dialog.js";
import { Form } from "../ui/form.js";

/** Fills the address form in a demo, so that a visitor need not type. */
const DEMO_ADDRESS = {
  phone: "000 0000 0000",
  country: "中国 China",
  city: "杭州 Hangzhou",
  street: "示例路 1 Demo Road",
};

/** @param {Address} address */
export const addressLine = ({ name, phone, street, city, region, postalCode, country }) =>
  [name, phone, street, city, region, postalCode, country].filter(Boolean).join(", ");

/** @typedef {{ order: Order, onChange: import("./payment.js").OnChange }} Props */

/** @type {(props: Props) => (address: unknown) => Promise<void>} */
const saving =
  ({ order, onChange }) =>
  (address) =>
    insist("PUT", `/api/orders/${order.id}/address`, address).then(onChange);

/**
 * The form for an order that has no address. It offers the address of the shopper's last order, and is empty if that cannot be read.
 * @param {Props} props
 */
function AddressForm(props) {
  const { data, error } = useResource("/api/orders/last-address");
  const demo = useDemo().enabled;
  return html`<section class="address stack">
    <h3>${t("Where shall we send it?")}</h3>
    ${(data || error) && html`<${Form} fields=${fields(data?.address ?? (demo ? { ...DEMO_ADDRESS, name: user.value?.username } : {}))} submit=${t("Use this address")} onSubmit=${saving(props)} />`}
  </section>`;
}

/** @param {Props} props */
export function Delivery(props) {
  const { address, shipment, status } = props.order;
  const canChange = !shipment && (status === "unpaid" || status === "paid");
  return html`
    ${
      shipment &&
      html`<p class="notice good" role="status">
        ${t("Shipped on {time} with {carrier}. Tracking number: {number}", { time: dateTime(shipment.shippedAt), carrier: shipment.carrier, number: shipment.trackingNumber })}
      </p>`
    }
    ${!address && canChange && html`<${AddressForm} ...${props} />`}
    ${
      address &&
      html`<div class="spread">
        <p>${t("To: {address}", { address: addressLine(address) })}</p>
        ${canChange && html`<${DialogButton} label=${t("Change the address")} fields=${fields(address)} submit=${t("Save")} onSubmit=${saving(props)} />`}
      </div>`
    }
  `;
}

/**
 * @param {Partial<Address>} address
 * @returns {Field[]}
 */
function fields(address) {
  /** @type {[keyof Address, string, string, number][]} */
  const parts = [
    ["name", t("Recipient"), "name", 100],
    ["phone", t("Phone"), "tel", 32],
    ["country", t("Country"), "country-name", 100],
    ["region", t("Province or state (optional)"), "address-level1", 100],
    ["city", t("City"), "address-level2", 100],
    ["postalCode", t("Postal code (optional)"), "postal-code", 20],
    ["street", t("Street and number"), "street-address", 300],
  ];
  return parts.map(([name, label, autocomplete, maxlength]) => ({
    name,
    label,
    type: name === "phone" ? "tel" : "text",
    value: address[name],
    optional: name === "region" || name === "postalCode",
    attributes: { autocomplete, maxlength },
  }));
}
