/** @import { NewShipment, Order } from "../../api/types.js" */
/** @import { OrderDialogProps } from "./order-parts.js" */
import { useRef, useState } from "preact/hooks";
import { Mistake } from "../errors/explain.js";
import { call, withQuery } from "../lib/api.js";
import { html } from "../lib/html.js";
import { Refusal } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { addressLine } from "../shop/address.js";
import { FormDialog } from "../ui/dialog.js";
import { buyerOf, OrderLine, shipmentLine } from "./order-parts.js";

/** Most parcels of a shop go with one carrier, so this browser remembers the last. */
export const lastCarrier = () => localStorage.getItem("carrier") ?? "";

/** @param {string} carrier */
export const rememberCarrier = (carrier) => localStorage.setItem("carrier", carrier.trim());

/** @param {Order} order */
export function shipLabel({ shipment, shippingHold }) {
  if (shipment) return t("Correct the shipment");
  return shippingHold ? t("Record a parcel that has left") : t("Ship");
}

/**
 * Tells the shop which address and shipment it shows. If either has changed, the shop refuses, and the dialog shows the
 * new one.
 * @param {OrderDialogProps} props
 */
export function ShipDialog({ order: opened, onDone, onClose }) {
  const [order, setOrder] = useState(opened);
  const path = `/api/admin/orders/${order.id}`;
  const { address, addressRevision, shipment } = order;

  const warnedOf = useRef("");

  /** @param {string} trackingNumber two orders may share a parcel, so it refuses a number only once */
  async function warnIfUsed(trackingNumber) {
    if (warnedOf.current === trackingNumber) return;
    /** @type {Order[]} */
    const found = (await call("GET", withQuery("/api/admin/orders?status=paid&limit=2", { trackingNumber }))).items;
    const other = found.find(({ id }) => id !== order.id);
    if (!other) return;
    warnedOf.current = trackingNumber;
    throw new Mistake(
      t("Order {id} of {buyer} has this tracking number too. Save again if they share a parcel.", {
        id: other.id,
        buyer: buyerOf(other),
      }),
    );
  }

  /** @param {Pick<NewShipment, "carrier" | "trackingNumber">} parcel */
  async function save(parcel) {
    await warnIfUsed(parcel.trackingNumber);
    rememberCarrier(parcel.carrier);
    const corrects = shipment && { carrier: shipment.carrier, trackingNumber: shipment.trackingNumber };
    try {
      await call("POST", `${path}/shipment`, {
        ...parcel,
        addressRevision,
        corrects,
        alreadySent: Boolean(opened.shippingHold),
      });
    } catch (failure) {
      const isOutdated = failure instanceof Refusal && ["address_changed", "already_shipped"].includes(failure.code);
      if (isOutdated) setOrder(await call("GET", path));
      throw failure;
    } finally {
      onDone();
    }
  }

  const attributes = { maxlength: 100 };
  return html`<${FormDialog}
    title=${shipLabel(opened)}
    note=${html`<${OrderLine} order=${order} />
      <strong>${address ? t("To: {address}", { address: addressLine(address) }) : t("No address")}</strong>
      ${shipment && html`<br /><strong>${shipmentLine(shipment)}</strong>`}
      ${opened.shippingHold && html`<br />${t("This order is on hold. Record only a parcel that has already left, and send nothing now.")}`}`}
    fields=${[
      { name: "carrier", label: t("Carrier"), value: opened.shipment?.carrier ?? lastCarrier(), attributes },
      { name: "trackingNumber", label: t("Tracking number"), value: opened.shipment?.trackingNumber, attributes },
    ]}
    submit=${shipment ? t("Replace the shipment") : t("Save")}
    onSubmit=${save}
    onClose=${onClose}
  />`;
}
