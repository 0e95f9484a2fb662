package dev.stampede.gateway.request;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import java.math.BigInteger;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import reactor.netty.http.server.HttpServerRequest;

/**
 * Finds a visitor's address. Each proxy appends its caller's address to {@code X-Forwarded-For}, and the visitor can
 * write anything before those. So the list is read from its end, up to the first address that is no trusted proxy.
 */
@Component
public class ClientAddresses {
    public static final String HEADER = "X-Forwarded-For";

    private static final Splitter COMMAS = Splitter.on(',').trimResults().omitEmptyStrings();

    /** A CIDR block, such as 10.0.0.0/8. */
    private record Block(InetAddress network, int hostBits) {

        static Block parse(String text) {
            List<String> parts = Splitter.on('/').limit(2).trimResults().splitToList(text);
            if (InetAddresses.isInetAddress(parts.getFirst())
                    && (parts.size() == 1 || parts.getLast().matches("\\d{1,3}"))) {
                InetAddress network = InetAddresses.forString(parts.getFirst());
                int hostBits =
                        parts.size() == 1 ? 0 : 8 * network.getAddress().length - Integer.parseInt(parts.getLast());
                if (hostBits >= 0) {
                    return new Block(network, hostBits);
                }
            }
            throw new IllegalArgumentException(
                    "STAMPEDE_TRUSTED_PROXIES must list CIDR blocks such as 10.0.0.0/8, with commas. '" + text
                            + "' is none.");
        }

        boolean contains(InetAddress address) {
            return address.getAddress().length == network.getAddress().length
                    && prefixOf(address).equals(prefixOf(network));
        }

        private BigInteger prefixOf(InetAddress address) {
            return InetAddresses.toBigInteger(address).shiftRight(hostBits);
        }
    }

    private final List<Block> trusted;

    public ClientAddresses(@Value("${stampede.trusted-proxies:}") String trustedProxies) {
        trusted = COMMAS.splitToStream(trustedProxies).map(Block::parse).toList();
    }

    public InetAddress of(ServerHttpRequest request) {
        return of(
                requireNonNull(request.getRemoteAddress()), request.getHeaders().getOrEmpty(HEADER));
    }

    public InetAddress of(InetSocketAddress peer, List<String> forwardedFor) {
        InetAddress address = peer.getAddress();
        for (String hop : COMMAS.splitToList(String.join(",", forwardedFor)).reversed()) {
            Optional<InetAddress> caller = isTrusted(address) ? parseHop(hop) : Optional.empty();
            if (caller.isEmpty()) {
                break;
            }
            address = caller.get();
        }
        return address;
    }

    /** For a request that Reactor Netty serves without Spring. */
    public String limitKeyOf(HttpServerRequest request) {
        return limitKey(of(
                requireNonNull(request.remoteAddress()),
                request.requestHeaders().getAll(HEADER)));
    }

    /** Whom a request's limits count by: its buyer, or its address if it has no good token. */
    public String callerOf(OptionalLong buyer, ServerHttpRequest request) {
        return buyer.isPresent() ? "buyer:" + buyer.getAsLong() : "address:" + limitKey(of(request));
    }

    /** What rate limits count by. One IPv6 visitor has a whole /64 network to choose from. */
    public static String limitKey(InetAddress address) {
        return address instanceof Inet6Address
                ? HexFormat.of().formatHex(address.getAddress(), 0, 8) + "/64"
                : address.getHostAddress();
    }

    private boolean isTrusted(InetAddress address) {
        return trusted.stream().anyMatch(block -> block.contains(address));
    }

    /** Some proxies add the caller's port. */
    private static Optional<InetAddress> parseHop(String hop) {
        try {
            return Optional.of(
                    InetAddresses.forString(HostAndPort.fromString(hop).getHost()));
        } catch (IllegalArgumentException noAddress) {
            return Optional.empty();
        }
    }
}
