package dev.stampede.order.provider;

/** What the provider has sent to the shop without being asked. */
public sealed interface Callback {
    record PaymentMade(Trade.Paid money) implements Callback {}

    /** Something else has changed, such as the status of the trade's refund. The shop queries to learn more. */
    record StatusChanged(String tradeNumber) implements Callback {}
}
