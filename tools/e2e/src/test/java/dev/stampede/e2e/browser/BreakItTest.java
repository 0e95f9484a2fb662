package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Instance;
import dev.stampede.e2e.shop.Shop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** The fault buttons. The test starts again what has halted, as compose or the launcher's supervisor would. */
class BreakItTest {

    private final Shop shop = Shop.SHARED;
    private boolean hasInjected;

    @RegisterExtension
    final Visitor visitor = new Visitor();

    @AfterEach
    void heal() {
        shop.heal();
    }

    @Test
    void threeClicksFromTheHomePageKillOrderAndTheCheckerJudgesWhatFollows() {
        visitor.expectRefusals(503);
        visitor.open("/");
        visitor.link("Break it").click();
        visitor.click("admin");
        visitor.sees("the backlog rises");
        visitor.click("Kill order");

        assertThat(visitor.page.locator(".down")).hasAttribute("data-part", "order");
        assertThat(visitor.page.locator("[data-part=redis] b")).hasText(Pattern.compile("^[2-9]\\d$|\\d{3}"));
        assertThat(visitor.page.locator(".funnel")).containsText("Paid–");
        assertThat(visitor.page.getByText("only waits for MySQL")).hasCount(0);
        assertThat(visitor.page.locator(".chart").first()).hasAttribute("aria-label", Pattern.compile("Kill order"));
        assertThat(visitor.button("Wipe Redis")).isDisabled();
        assertThat(shop.instancesOf("order"))
                .noneMatch(instance -> instance.program().isAlive());
        shop.instancesOf("order").forEach(Instance::revive);
        visitor.sees("Healed after");

        awaitPassed();
        visitor.sees("Orders in MySQL: 800. Paid: 800.");
        assertThat(visitor.page.locator(".promises .good")).hasCount(9);
        assertThat(visitor.page.locator("[data-part=redis] b")).hasText("0");
    }

    @Test
    void everyOtherFaultHealsAndBreaksNoPromise() {
        inject("wipe-redis");
        inject("restart-redis");
        await().atMost(Duration.ofMinutes(1)).until(() -> !isListening(shop.redis.port()));
        shop.redis.kill();
        shop.redis.start();
        inject("freeze-redis");
        inject("stall-mysql");
        inject("lose-callbacks");
        for (String service : List.of("seckill", "gateway")) {
            inject("kill-" + service);
            List<Instance> instances = shop.instancesOf(service);
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> instances.stream().noneMatch(it -> it.program().isAlive()));
            shop.heal();
        }
        awaitPassed();
    }

    @Test
    void withoutTheServiceCredentialNoProcessHalts() {
        shop.admin().post("/internal/faults/halt", null).expect(404);
        shop.admin()
                .via(shop.instancesOf("order").getFirst())
                .post("/internal/faults/halt", null)
                .expect(403);
        shop.newBuyer().post("/api/admin/faults/kill-order", null).expect(403);
    }

    /** The first fault brings its own crowd. If that ends between two faults, the next gets a small one, which is soon done. */
    private void inject(String fault) {
        JsonNode run = await().atMost(Duration.ofMinutes(2))
                .until(this::crowd, it -> it.path("takesFault").asBoolean());
        if (hasInjected && !run.path("state").asString().equals("running")) {
            awaitPassed();
            shop.admin()
                    .post("/api/admin/crowd", Map.of("buyers", 60, "stock", 30, "seconds", 1))
                    .expect(202);
        }
        hasInjected = true;
        await().atMost(Duration.ofMinutes(2))
                .until(() -> shop.admin()
                                .once("POST", "/api/admin/faults/" + fault, null)
                                .status()
                        == 202);
    }

    private void awaitPassed() {
        JsonNode run = await().atMost(Duration.ofMinutes(2))
                .until(this::crowd, it -> !it.path("state").asString().equals("running"));
        assertThat(run.path("state").asString()).as(run.toString()).isEqualTo("passed");
        assertThat(run.at("/progress/faults"))
                .isNotEmpty()
                .allMatch(fault -> fault.hasNonNull("endedAt") && !fault.hasNonNull("failure"));
    }

    private static boolean isListening(int port) {
        try (var _ = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    private JsonNode crowd() {
        return shop.admin().get("/api/admin/crowd").expect(200).body();
    }
}
