package dev.stampede.e2e.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Instance;
import dev.stampede.e2e.shop.Jars;
import dev.stampede.testkit.Program;
import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.TestRedis;
import dev.stampede.testkit.Workspace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** One process of each service: first the release's and then this version's, with the same ports, data and secrets. */
final class UpgradeShop implements AutoCloseable {

    final Release release;
    final TestRedis redis = TestRedis.SHARED;
    final TestMySql mysql = TestMySql.SHARED;

    private final Map<String, Integer> ports = new HashMap<>();
    private final int gatewayHealthPort = Workspace.freePort();
    private final Map<String, Program> programs = new HashMap<>();

    UpgradeShop(Release release) {
        this.release = release;
    }

    void startRelease() {
        assertThat(mysql.query("order", "SHOW TABLES"))
                .as("The upgrade test needs an empty MySQL, so run it in a JVM of its own")
                .isEmpty();
        release.build();
        Release.SERVICES.forEach(service -> programs.put(service, release.program(service, settingsOf(service))));
        programs.values().forEach(Program::start);
        programs.keySet().forEach(this::awaitReady);
    }

    /** Kills the release, restarts Redis, and starts this version. A seckill that converts sales is killed once. */
    void upgrade() {
        close();
        redis.kill();
        redis.start();
        Jars.unpackAll(Release.SERVICES);
        for (String service : Release.SERVICES) {
            List<String> settings = settingsOf(service);
            settings.add("--stampede.services.crowd=" + urlOf("crowd"));
            programs.put(service, Jars.program(service, service, settings));
        }
        // It serves /api/admin/crowd.
        programs.put("crowd", Instance.crowd(portOf("crowd"), urlOf("gateway")).program());
        programs.values().forEach(Program::start);
        if (release == Release.FIRST) {
            killSeckillWhileItConverts();
            start("seckill");
        }
        programs.keySet().forEach(this::awaitReady);
    }

    /** Stops the services, restores the backup with this version's script, and starts them again. */
    void restore(Backup backup) {
        close();
        backup.restore();
        redis.wipe();
        programs.values().forEach(Program::start);
        programs.keySet().forEach(this::awaitReady);
    }

    Client anonymous() {
        return new Client(urlOf("gateway"), null);
    }

    void start(String service) {
        programs.get(service).start();
        awaitReady(service);
    }

    void kill(String service) {
        programs.get(service).kill();
    }

    @Override
    public void close() {
        programs.values().forEach(Program::kill);
    }

    /** If it becomes ready without converting a sale, it is killed then. */
    private void killSeckillWhileItConverts() {
        Program seckill = programs.get("seckill");
        // On another thread, so that a slow health check does not delay the kill.
        var ready = CompletableFuture.runAsync(() -> awaitReady("seckill"), Thread::startVirtualThread);
        await().atMost(Duration.ofMinutes(5))
                .pollInterval(Duration.ofMillis(10))
                .until(() -> ready.isDone() || seckill.log().contains("Converting sale"));
        assertThat(seckill.isAlive()).as(seckill::log).isTrue();
        seckill.kill();
    }

    private void awaitReady(String service) {
        var health = new Client("http://127.0.0.1:" + healthPortOf(service), null);
        programs.get(service)
                .awaitReady(() ->
                        health.once("GET", "/actuator/health/readiness", null).status() == 200);
    }

    /** Both versions get these settings, because those of a release must keep working too. */
    private List<String> settingsOf(String service) {
        var settings = new ArrayList<>(List.of(
                "--server.port=" + portOf(service),
                "--management.server.port=" + healthPortOf(service),
                "--stampede.secrets=" + Workspace.SECRETS.resolve(service),
                "--stampede.gateway-url=" + urlOf("gateway"),
                "--stampede.redis.port=" + redis.port(),
                "--stampede.mysql.port=" + mysql.port(),
                "--stampede.demo=true",
                "--stampede.rehearsal=0s",
                "--stampede.limits.purchase.capacity=1000",
                "--stampede.limits.api.capacity=10000",
                // So that nothing expires during the test, even on a slow machine.
                "--auth.tokens.access-life=1h",
                "--order.checkout.pay-within=1h",
                "--order.webhooks.allow-private-addresses=true"));
        Release.SERVICES.stream()
                .filter(other -> !other.equals("gateway"))
                .forEach(other -> settings.add("--stampede.services." + other + "=" + urlOf(other)));
        return settings;
    }

    private String urlOf(String service) {
        return "http://127.0.0.1:" + portOf(service);
    }

    private int portOf(String service) {
        return ports.computeIfAbsent(service, _ -> Workspace.freePort());
    }

    private int healthPortOf(String service) {
        return service.equals("gateway") ? gatewayHealthPort : portOf(service);
    }
}
