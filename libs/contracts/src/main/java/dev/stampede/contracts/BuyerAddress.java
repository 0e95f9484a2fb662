package dev.stampede.contracts;

/** The caller's IP address, which WeChat Pay wants for an H5 payment and auth counts wrong passwords by. Only the gateway knows it, so it sends it in a header. */
public final class BuyerAddress {
    public static final String HEADER = "X-Buyer-Address";

    private BuyerAddress() {}
}
