package dev.stampede.contracts.payment;

/** WeChat Pay wants the buyer's IP address for an H5 payment. Only the gateway knows it, so it sends it in a header. */
public final class BuyerAddress {
    public static final String HEADER = "X-Buyer-Address";

    private BuyerAddress() {}
}
