package dev.stampede.order.webhook;

import com.google.common.net.InetAddresses;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.security.web.util.matcher.IpAddressMatcher;

/** Tells an address on the Internet from one of this machine, of its network, or of a cloud's metadata service. */
final class PublicAddresses {

    /** From IANA's registries of special-purpose addresses. */
    private static final List<IpAddressMatcher> SPECIAL = Stream.of(
                    "0.0.0.0/8",
                    "10.0.0.0/8",
                    "100.64.0.0/10",
                    "127.0.0.0/8",
                    "169.254.0.0/16",
                    "172.16.0.0/12",
                    "192.0.0.0/24",
                    "192.0.2.0/24",
                    "192.168.0.0/16",
                    "198.18.0.0/15",
                    "198.51.100.0/24",
                    "203.0.113.0/24",
                    "224.0.0.0/3",
                    "2001::/23",
                    "2001:db8::/32",
                    "2002::/16")
            .map(IpAddressMatcher::new)
            .toList();

    private static final IpAddressMatcher GLOBAL_IPV6 = new IpAddressMatcher("2000::/3");

    private PublicAddresses() {}

    static boolean isPublic(InetAddress address) {
        String text = InetAddresses.toAddrString(address).replaceFirst("%.*", "");
        return (address instanceof Inet4Address || GLOBAL_IPV6.matches(text))
                && SPECIAL.stream().noneMatch(block -> block.matches(text));
    }
}
