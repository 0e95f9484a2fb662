package dev.stampede.auth.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.hash.Hashing;
import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import jakarta.validation.Valid;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.crypto.spec.SecretKeySpec;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.security.crypto.encrypt.AesGcmBytesEncryptor;
import org.springframework.security.crypto.encrypt.BytesEncryptor;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.server.SMTPServer;

/**
 * The demo's mail host: a real SMTP server on loopback, from which no mail goes any further. What it receives is kept in
 * MySQL, so that every instance shows the same inbox.
 */
@RestController
@ConditionalOnBooleanProperty("stampede.demo")
class DemoInbox implements AutoCloseable {

    record ReceivedMail(String id, Instant receivedAt, String to, String subject, String text) {}

    private static final int MAILS_KEPT = 2000;

    private final JdbcClient jdbc;
    private final BytesEncryptor encryptor;
    private final SMTPServer server;

    DemoInbox(JdbcClient jdbc, ServiceCredential credential) {
        this.jdbc = jdbc;
        byte[] key = Hashing.sha256()
                .hashString("demo inbox " + credential.secret(), UTF_8)
                .asBytes();
        encryptor = AesGcmBytesEncryptor.withSecretKey(new SecretKeySpec(key, "AES"))
                .build();
        server = SMTPServer.port(0)
                .bindAddress(InetAddress.ofLiteral("127.0.0.1"))
                .hostName("localhost")
                .maxMessageSize(1 << 20)
                .messageHandler((_, _, to, data) -> receive(to, data))
                .build();
        server.start();
    }

    String smtpUrl() {
        return "smtp://127.0.0.1:" + server.getPortAllocated();
    }

    @Operation(
            tags = "Admin",
            summary = "The mail that the demo has sent, newest first",
            description = "Demo mode only. It keeps the last 2,000.")
    @GetMapping("/api/admin/inbox")
    Page<ReceivedMail> listInbox(@Valid @ParameterObject Paging paging) {
        List<ReceivedMail> found = jdbc.sql("SELECT id, message FROM demo_inbox WHERE id < ? ORDER BY id DESC LIMIT ?")
                .params(paging.beforeNumber(), paging.size() + 1)
                .query((row, _) -> {
                    var mail = Json.read(encryptor.decrypt(row.getBytes(2)), ReceivedMail.class);
                    return new ReceivedMail(
                            row.getString(1), mail.receivedAt(), mail.to(), mail.subject(), mail.text());
                })
                .list();
        return Page.of(found, paging.size(), ReceivedMail::id);
    }

    @Scheduled(fixedDelay = 1, initialDelay = 1, timeUnit = TimeUnit.MINUTES)
    void purge() {
        jdbc.sql(
                        "DELETE FROM demo_inbox WHERE id <= (SELECT newest FROM (SELECT MAX(id) AS newest FROM demo_inbox) inbox) - ?")
                .param(MAILS_KEPT)
                .update();
    }

    @Override
    public void close() {
        server.stop();
    }

    private void receive(String to, byte[] data) throws RejectException {
        try {
            var message = new MimeMessage((Session) null, new ByteArrayInputStream(data));
            var mail = new ReceivedMail(
                    "",
                    Instant.now(),
                    to,
                    Strings.nullToEmpty(message.getSubject()),
                    String.valueOf(message.getContent()));
            jdbc.sql("INSERT INTO demo_inbox (account_id, message) VALUES (?, ?)")
                    .params(
                            requireNonNullElse(message.getHeader(Mailer.ACCOUNT_HEADER, null), "0"),
                            encryptor.encrypt(Json.writeBytes(mail)))
                    .update();
        } catch (MessagingException | IOException | DataAccessException e) {
            throw new RejectException(
                    451, "The mail cannot be stored: " + e.getClass().getSimpleName());
        }
    }
}
