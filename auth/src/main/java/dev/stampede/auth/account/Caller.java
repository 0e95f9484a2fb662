package dev.stampede.auth.account;

import com.google.common.base.Strings;
import dev.stampede.contracts.BuyerAddress;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;

/**
 * Where a password comes from.
 *
 * @param address the IP address, as the gateway has seen it
 * @param deviceId a random id that a browser keeps and sends, or empty
 */
public record Caller(String address, String deviceId) {

    public static final String DEVICE_HEADER = "Device-Id";

    /** A shorter id could be guessed. */
    private static final int MIN_DEVICE_ID_LENGTH = 16;

    public static Caller of(HttpServletRequest request) {
        String deviceId = Strings.nullToEmpty(request.getHeader(DEVICE_HEADER));
        return new Caller(
                Strings.nullToEmpty(request.getHeader(BuyerAddress.HEADER)),
                deviceId.length() < MIN_DEVICE_ID_LENGTH ? "" : deviceId);
    }

    /** What it can be known by. The device comes first, because others may share the address. */
    List<String> marks() {
        return deviceId.isEmpty() ? List.of("address " + address) : List.of("device " + deviceId, "address " + address);
    }
}
