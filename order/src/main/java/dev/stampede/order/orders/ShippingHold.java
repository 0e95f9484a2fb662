package dev.stampede.order.orders;

import dev.stampede.contracts.WireName;

/** Why a paid order must not be shipped yet. A restored backup does not know what has happened since it was made. */
public enum ShippingHold implements WireName {
    /** Its parcel may have left already. The admin has yet to look, and to lift the hold. */
    RESTORE,
    /** It may have been refunded. The payment provider has yet to confirm it. */
    PAYMENT_CHECK;

    /** An SQL condition on a row of {@code orders}: it has one of these holds. */
    static final String APPLIES = """
            (status = 'PAID' AND shipment IS NULL AND (EXISTS (SELECT 1 FROM restores WHERE on_hold)
                OR EXISTS (SELECT 1 FROM payments WHERE order_id = orders.id AND needs_check)))""";
}
