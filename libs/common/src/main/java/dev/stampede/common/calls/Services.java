package dev.stampede.common.calls;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.net.InetAddresses;
import dev.stampede.common.mode.ShopMode;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.Security;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.web.util.UriComponentsBuilder;

/**
 * Where the services are. There is no registry: each has a list of addresses in {@code stampede.services}, and a name
 * with several DNS records, as compose gives a scaled service, counts as that many instances.
 */
public final class Services {

    /** The payment sandbox, which exists only in demo mode. */
    public static final String SANDBOX = "pay-sandbox";

    private final Map<String, List<URI>> configured = new TreeMap<>();
    private final Map<String, List<URI>> resolved = new ConcurrentHashMap<>();
    private final Map<URI, List<URI>> lastFound = new ConcurrentHashMap<>();
    private final Map<String, AtomicInteger> turns = new ConcurrentHashMap<>();

    private final Cache<URI, Boolean> failedRecently =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(5)).build();

    static {
        // Turns off the JVM's DNS cache, which would keep a restarted container's old address for 30 s.
        Security.setProperty("networkaddress.cache.ttl", "0");
        Security.setProperty("networkaddress.cache.negative.ttl", "0");
    }

    public Services(Environment environment) {
        Binder.get(environment)
                .bind("stampede.services", Bindable.mapOf(String.class, URI[].class))
                .get()
                .forEach((service, addresses) -> configured.put(service, List.of(addresses)));
        if (!ShopMode.requiredIn(environment).isDemo()) {
            configured.remove(SANDBOX);
            configured.remove("crowd");
        }
    }

    /** The way to call a service when any one of its instances will do. */
    public Failover failover(String service) {
        return new Failover(this, service);
    }

    /** Every instance of a service, in round-robin order. Those that failed recently come last. */
    public List<URI> instancesOf(String service) {
        var instances = new ArrayList<>(resolved.getOrDefault(service, requireNonNull(configured.get(service))));
        Collections.rotate(
                instances,
                turns.computeIfAbsent(service, _ -> new AtomicInteger()).getAndIncrement());
        instances.sort(Comparator.comparing(failedRecently.asMap()::containsKey));
        return instances;
    }

    /** Makes an instance the last choice for a few seconds, so that a frozen instance delays few calls. */
    void markFailed(URI instance) {
        failedRecently.put(instance, true);
    }

    public int countInstancesOf(String service) {
        return resolved.getOrDefault(service, requireNonNull(configured.get(service)))
                .size();
    }

    public Set<String> names() {
        return configured.keySet();
    }

    public static Problem notAnswering(String service) {
        return ErrorCode.SERVICE_NOT_ANSWERING.problem(service);
    }

    /** Looks the host names up in the background, so that no request waits for DNS. */
    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void resolve() {
        resolveWith(InetAddress::getAllByName);
    }

    void resolveWith(Dns dns) {
        configured.forEach((service, addresses) -> resolved.put(
                service,
                addresses.stream()
                        .flatMap(address -> lookUp(address, dns).stream())
                        .toList()));
    }

    private List<URI> lookUp(URI address, Dns dns) {
        if (InetAddresses.isUriInetAddress(address.getHost())) {
            return List.of(address);
        }
        try {
            lastFound.put(
                    address,
                    Stream.of(dns.lookUp(address.getHost()))
                            .map(ip -> UriComponentsBuilder.fromUri(address)
                                    .host(InetAddresses.toUriString(ip))
                                    .build()
                                    .toUri())
                            .toList());
        } catch (UnknownHostException e) {
            // Java says the same when DNS times out, and the instances are then still there. So the last answer stays.
        }
        // For a name that was never found, the call itself will fail, and name the host.
        return lastFound.getOrDefault(address, List.of(address));
    }

    interface Dns {
        InetAddress[] lookUp(String host) throws UnknownHostException;
    }
}
