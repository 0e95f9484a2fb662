package dev.stampede.auth.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UnsupportedEncodingException;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where mail goes, and what it says of the shop. A demo needs none of these, and a real shop all three or none.
 *
 * @param smtpUrl such as {@code smtp://user:password@host:587}
 * @param publicUrl the shop's address in links. It is never taken from a request, whose headers anybody can write.
 * @param port that of the gateway, for a demo's links
 */
@ConfigurationProperties("stampede")
public record MailSettings(
        boolean demo,
        @DefaultValue("") String smtpUrl,
        @DefaultValue("") String mailFrom,
        @DefaultValue("") String publicUrl,
        @DefaultValue("") String port) {

    public MailSettings {
        smtpUrl = smtpUrl.strip();
        mailFrom = mailFrom.isBlank() && demo ? "Stampede <shop@stampede.invalid>" : mailFrom.strip();
        publicUrl = publicUrl.isBlank() && demo
                ? "http://127.0.0.1:" + (port.isBlank() ? "8080" : port)
                : publicUrl.strip().replaceFirst("/+$", "");
    }

    public boolean isOn() {
        return demo || !smtpUrl.isEmpty();
    }

    /** Stops the start if the shop is to send mail, and could not. */
    InternetAddress checkedSender() {
        if (!publicUrl.matches("https?://[^\\s/?#]+(/[^\\s?#]*)?")) {
            throw new IllegalStateException(
                    "With STAMPEDE_SMTP_URL, set STAMPEDE_PUBLIC_URL to the shop's address, such as https://shop.example.");
        }
        try {
            var typed = new InternetAddress(mailFrom, true);
            return new InternetAddress(typed.getAddress(), typed.getPersonal(), UTF_8.name());
        } catch (AddressException | UnsupportedEncodingException e) {
            throw new IllegalStateException(
                    "With STAMPEDE_SMTP_URL, set STAMPEDE_MAIL_FROM to one address, such as Shop <shop@shop.example>.",
                    e);
        }
    }

    /** The URL may have a password in it. */
    @Override
    public String toString() {
        return "MailSettings[" + mailFrom + "]";
    }
}
