package dev.stampede.order.wechat;

import static com.google.common.base.Preconditions.checkArgument;

import org.jspecify.annotations.Nullable;

/**
 * An account at WeChat Pay, in its public-key mode. Keys are PEM text.
 *
 * @param merchantSerial the serial number of the certificate that belongs to {@code privateKey}
 * @param publicKey WeChat Pay's public key, not the merchant's
 * @param notifyUrl where the provider reaches the gateway's callback route
 */
record Merchant(
        String appId,
        String merchantId,
        String merchantSerial,
        String privateKey,
        String publicKeyId,
        String publicKey,
        String apiV3Key,
        String notifyUrl) {

    Merchant {
        appId = required(appId, "app-id");
        merchantId = required(merchantId, "merchant-id");
        merchantSerial = required(merchantSerial, "merchant-serial");
        privateKey = required(privateKey, "private-key");
        publicKeyId = required(publicKeyId, "public-key-id");
        publicKey = required(publicKey, "public-key");
        apiV3Key = required(apiV3Key, "api-v3-key");
        notifyUrl = required(notifyUrl, "notify-url");
        checkArgument(apiV3Key.length() == 32, "The merchant's api-v3-key must have 32 characters");
        checkArgument(
                notifyUrl.matches("https?://[^?]+"), "The merchant's notify-url must be an http(s) URL with no query");
    }

    private static String required(@Nullable String value, String name) {
        if (value == null || value.isBlank()) {
            throw new IllegalArgumentException("The merchant's " + name + " is missing");
        }
        return value.strip();
    }

    /** Leaves the keys out. */
    @Override
    public String toString() {
        return "merchant " + merchantId;
    }
}
