package dev.stampede.auth.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.util.stream.Stream;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.mail.MailSendException;
import org.springframework.mail.javamail.MimeMessageHelper;
import org.springframework.stereotype.Component;

/** Hands one mail to the SMTP server, with Spring's {@code JavaMailSender}. */
@Component
class Mailer {

    /** Lets the demo's inbox erase an account's mail. No other server gets it. */
    static final String ACCOUNT_HEADER = "X-Stampede-Account";

    private static final Logger log = LoggerFactory.getLogger(Mailer.class);

    private final @Nullable InternetAddress from;
    private final @Nullable SmtpUrl server;
    private final boolean isDemoInbox;

    Mailer(MailSettings settings, ObjectProvider<DemoInbox> demoInbox) {
        from = settings.isOn() ? settings.checkedSender() : null;
        isDemoInbox = settings.demo() && settings.smtpUrl().isEmpty();
        server = settings.isOn()
                ? SmtpUrl.parse(isDemoInbox ? demoInbox.getObject().smtpUrl() : settings.smtpUrl())
                : null;
    }

    /** Returns once the server has the mail, or has refused its address for good. After any other failure it throws. */
    void send(long accountId, String to, MailText text) {
        if (server == null || from == null) {
            return; // The mail was queued before mail was turned off.
        }
        try {
            server.sender().send((MimeMessage message) -> {
                var helper = new MimeMessageHelper(message, UTF_8.name());
                helper.setFrom(from);
                helper.setTo(to);
                helper.setSubject(text.subject());
                helper.setText(text.body());
                message.setHeader("Auto-Submitted", "auto-generated");
                if (isDemoInbox) {
                    message.setHeader(ACCOUNT_HEADER, Long.toString(accountId));
                }
            });
        } catch (MailSendException e) {
            int reply = replyToTheAddress(e);
            if (reply == 0) {
                throw e;
            }
            // The server's own words are left out, because they have the address in them.
            if (reply < 500) {
                throw new MailSendException(
                        "The mail server answered " + reply + " for the address of account " + accountId);
            }
            log.warn(
                    "The mail server answered {} for the address of account {}, so its mail is dropped",
                    reply,
                    accountId);
        }
    }

    /** The SMTP status with which the server refused the recipient, or 0 if something else failed. */
    private static int replyToTheAddress(MailSendException failure) {
        return Stream.of(failure.getMessageExceptions())
                .flatMap(each -> Throwables.getCausalChain(each).stream())
                .mapToInt(cause -> cause instanceof SMTPAddressFailedException refused ? refused.getReturnCode() : 0)
                .max()
                .orElse(0);
    }
}
