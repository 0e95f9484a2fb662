package dev.stampede.e2e.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.e2e.shop.Instance;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Certificate;
import dev.stampede.testkit.Program;
import dev.stampede.testkit.Repository;
import dev.stampede.testkit.Workspace;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The example in infra/nginx, on a real nginx. The test stands for a CDN, so it is trusted to name its visitors too. */
class NginxTest {
    private static final Shop shop = Shop.SHARED;
    private static final int PORT = Workspace.freePort();

    private static Instance gateway;
    private static Program nginx;
    private static HttpClient https;

    @BeforeAll
    static void start() throws Exception {
        gateway = shop.extra(
                "gateway",
                "gateway-behind-nginx",
                "--stampede.trusted-proxies=127.0.0.1/32",
                "--stampede.limits.login.rate=0.01",
                "--stampede.limits.login.capacity=2");
        gateway.revive();
        Certificate certificate = Certificate.create("nginx", "IP:127.0.0.1");
        Path folder = Workspace.folder("nginx");
        for (String file : List.of("nginx.conf", "purchase-key.conf", "shop.conf")) {
            Files.writeString(
                    folder.resolve(file),
                    Workspace.read(Repository.ROOT.resolve("infra/nginx/" + file))
                            .replace(
                                    "server gateway:8080",
                                    "server 127.0.0.1:" + Workspace.freePort() + "; server "
                                            + URI.create(gateway.url()).getAuthority())
                            // A system's own nginx has these where only root may write.
                            .replace(
                                    "access_log off;",
                                    "access_log off; client_body_temp_path '%s/body'; proxy_temp_path '%1$s/proxy';"
                                            .formatted(folder))
                            .replace("listen 443", "listen 127.0.0.1:" + PORT)
                            .replace(
                                    "/etc/nginx/certs",
                                    certificate.file().getParent().toString()));
        }
        nginx = new Program(
                "nginx",
                List.of(
                        "nginx",
                        "-e",
                        "stderr",
                        "-c",
                        folder.resolve("nginx.conf").toString(),
                        "-g",
                        "user root; daemon off; master_process off; pid '" + folder.resolve("pid") + "';"));
        nginx.start();
        https = HttpClient.newBuilder().sslContext(trusting(certificate)).build();
        gateway.awaitReady();
        nginx.awaitReady(() -> send(request("/api/sales")) == 200);
    }

    @AfterAll
    static void stop() {
        nginx.kill();
        gateway.kill();
    }

    @Test
    void eachVisitorHasALimitOfTheirOwnAndCannotChooseAnother() throws Exception {
        for (int visitor = 1; visitor <= 60; visitor++) {
            assertThat(logIn("203.0.113." + visitor)).isEqualTo(400);
        }

        assertThat(logIn("198.51.100.1, 203.0.113.1")).isEqualTo(400);
        assertThat(logIn("198.51.100.2, 203.0.113.1")).isEqualTo(429);
        assertThat(List.of(logIn("2001:db8::1"), logIn("2001:db8::2"), logIn("2001:db8::3")))
                .containsExactly(400, 400, 429);
    }

    @Test
    void aPurchaseGoesThroughAndItsEventIsNotHeldBack() throws Exception {
        Sale sale = Sale.withStock(1);
        String token = "Bearer " + shop.newBuyer().token();
        try (var events = https.send(
                        request(sale.events()).header("Authorization", token).build(),
                        HttpResponse.BodyHandlers.ofLines())
                .body()) {
            assertThat(send(request(sale.purchases())
                            .header("Authorization", token)
                            .POST(HttpRequest.BodyPublishers.noBody())))
                    .isEqualTo(202);

            assertThat(events.anyMatch(line -> line.contains("\"ordered\""))).isTrue();
        }
    }

    @Test
    void theShopIsOpenAgainAsSoonAsASlowGatewayAnswers() throws Exception {
        gateway.freeze();
        try {
            assertThat(send(request("/api/sales/1/purchases").POST(HttpRequest.BodyPublishers.noBody())))
                    .isIn(502, 504);
        } finally {
            gateway.revive();
        }

        assertThat(send(request("/api/sales"))).isEqualTo(200);
    }

    /** With no password, so that a request that passes the limit is a quick 400. */
    private static int logIn(String forwardedFor) throws Exception {
        return send(request("/api/auth/login")
                .headers("X-Forwarded-For", forwardedFor, "Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString("{}")));
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + PORT + path));
    }

    private static int send(HttpRequest.Builder request) throws Exception {
        return https.send(request.build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }

    private static SSLContext trusting(Certificate certificate) throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        try (var pem = Files.newInputStream(certificate.file())) {
            store.setCertificateEntry(
                    "nginx", CertificateFactory.getInstance("X.509").generateCertificate(pem));
        }
        var trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
