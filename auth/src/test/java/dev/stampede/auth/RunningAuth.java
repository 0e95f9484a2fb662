package dev.stampede.auth;

import static org.awaitility.Awaitility.await;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.TestTokens;
import dev.stampede.testkit.Workspace;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** Two instances of a real shop's auth service, with GreenMail as their SMTP server. Order is a stub. Each test has a new account. */
abstract class RunningAuth {

    record Received(String subject, String text) {

        String token() {
            return text.replaceFirst("(?s).*\\?token=(\\S+).*", "$1");
        }
    }

    static final String PASSWORD = "correct horse";
    static final TestClient VISITOR = new TestClient(Workspace.freePort());
    static final TestClient ADMIN = VISITOR.withToken(TestTokens.admin(1));
    static final TestClient SERVICE =
            VISITOR.withHeader(ServiceCredential.HEADER, Workspace.secret("auth/service-credential"));
    static final StubService ORDER = new StubService();
    static final GreenMail SMTP = new GreenMail(new ServerSetup(Workspace.freePort(), "127.0.0.1", "smtp"));

    private static List<ConfigurableApplicationContext> instances;

    final String name = "user " + UUID.randomUUID();
    final String email = name.replace(' ', '.') + "@example.com";
    final String id = VISITOR.post("/api/auth/register", Map.of("username", name, "password", PASSWORD))
            .expect(201)
            .json()
            .path("id")
            .asString();
    final TestClient owner = clientOf(signIn(VISITOR, PASSWORD));

    @BeforeAll
    static void start() {
        SMTP.start();
        AuthSchema.empty();
        instances = Stream.of(VISITOR.port(), Workspace.freePort())
                .map(port -> SpringApplication.run(
                        AuthApplication.class,
                        "--server.port=" + port,
                        "--stampede.demo=false",
                        "--stampede.admin-password=the admin's own",
                        "--stampede.smtp-url=smtp://127.0.0.1:" + SMTP.getSmtp().getPort(),
                        "--stampede.mail-from=茶店 <shop@example.com>",
                        "--stampede.public-url=https://shop.example/",
                        "--stampede.services.order=" + ORDER.address(),
                        "--stampede.timeouts.request=20s",
                        "--stampede.mysql.port=" + TestMySql.SHARED.port(),
                        "--stampede.secrets=" + Workspace.SECRETS.resolve("auth")))
                .toList();
    }

    @AfterAll
    static void stop() {
        instances.forEach(ConfigurableApplicationContext::close);
        SMTP.stop();
    }

    TestClient.Answer signIn(TestClient from, String password) {
        return from.post("/api/auth/login", Map.of("username", name, "password", password));
    }

    static TestClient clientOf(TestClient.Answer login) {
        return VISITOR.withToken(login.expect(200).json().path("accessToken").asString());
    }

    TestClient.Answer giveEmail(String address) {
        return owner.send("PUT", "/api/auth/email", Map.of("email", address, "currentPassword", PASSWORD));
    }

    void confirmEmail() {
        giveEmail(email).expect(202);
        follow(mailsTo(email).getLast()).expect(204);
    }

    static TestClient.Answer follow(Received confirmation) {
        return VISITOR.post("/api/auth/email/confirm", Map.of("token", confirmation.token()));
    }

    /** Once nothing waits in the outbox. Oldest first. */
    static List<Received> mailsTo(String address) {
        await().pollInterval(Duration.ofMillis(50))
                .until(() -> sql("SELECT id FROM outbox WHERE kind = 'mail'").isEmpty());
        var found = new ArrayList<Received>();
        try {
            for (MimeMessage message : SMTP.getReceivedMessages()) {
                if (message.getAllRecipients()[0].toString().equals(address)) {
                    found.add(new Received(
                            message.getSubject(), message.getContent().toString()));
                }
            }
        } catch (MessagingException | IOException e) {
            throw new IllegalStateException(e);
        }
        return found;
    }

    static List<String> sql(String statement, Object... values) {
        return TestMySql.SHARED.query("auth", statement, values);
    }
}
