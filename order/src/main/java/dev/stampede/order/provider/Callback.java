package dev.stampede.order.provider;

/** What the provider has sent to the shop without being asked. */
public sealed interface Callback {
    record PaymentMade(Trade.Paid money) implements Callback {}

    /** Any other news of a trade, such as the end of its refund. The shop queries to learn more. */
    record OtherNews(String tradeNumber) implements Callback {}
}
