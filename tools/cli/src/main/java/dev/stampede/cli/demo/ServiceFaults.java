package dev.stampede.cli.demo;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.http.Retry;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Waiting;
import io.netty.handler.codec.http.HttpMethod;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** The faults that a service brings about itself, on its routes under {@code /internal/faults}. Each method returns once its fault has healed. */
record ServiceFaults(ShopParts parts) {

    private static final Duration STALL = Duration.ofSeconds(10);
    private static final Duration LOST_CALLBACKS = Duration.ofSeconds(15);

    /** Compose or the launcher's supervisor starts the service again. */
    void kill(String service) {
        List<InetSocketAddress> instances = parts.instancesOf(service);
        for (InetSocketAddress instance : instances) {
            // A process that halts sends no reply.
            Reply reply = send(instance, HttpMethod.POST, "/internal/faults/halt");
            Failure.when(reply.connected(), service + " did not halt: " + reply.describe());
        }
        // The gateway keeps its health check off its public port.
        String probe = service.equals("gateway") ? "/api/auth/demo" : "/actuator/health/readiness";
        BooleanSupplier isBack = () -> parts.instancesOf(service).stream()
                        .filter(instance ->
                                send(instance, HttpMethod.GET, probe).succeeded())
                        .count()
                >= Math.max(1, instances.size());
        Failure.when(!Waiting.eventually(Retry.LONGEST_OUTAGE, isBack), service + " has not come back");
    }

    void stallMySql() {
        ask("order", "/internal/faults/stall-mysql?seconds=" + STALL.toSeconds());
    }

    void loseCallbacks() {
        ask("pay-sandbox", "/internal/faults/lose-callbacks?seconds=" + LOST_CALLBACKS.toSeconds());
        Waiting.pause(LOST_CALLBACKS.toMillis());
    }

    private void ask(String service, String path) {
        List<InetSocketAddress> instances = parts.instancesOf(service);
        Failure.when(instances.isEmpty(), service + " is not running");
        Reply reply = send(instances.getFirst(), HttpMethod.POST, path);
        Failure.when(!reply.succeeded(), service + " answered " + reply.describe());
    }

    private Reply send(InetSocketAddress instance, HttpMethod method, String path) {
        try (var http = new Http(urlOf(instance), 1)) {
            return http.send(
                    method, path, Map.of(CrowdServer.CREDENTIAL_HEADER, parts.secret("service-credential")), null);
        }
    }

    private static URI urlOf(InetSocketAddress instance) {
        try {
            return new URI("http", null, instance.getAddress().getHostAddress(), instance.getPort(), null, null, null);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
