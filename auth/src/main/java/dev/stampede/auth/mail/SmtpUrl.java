package dev.stampede.auth.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.mail.MailSendException;
import org.springframework.mail.javamail.JavaMailSender;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.web.util.UriUtils;

/** An SMTP server: {@code smtp://host:587} for STARTTLS, or {@code smtps://host:465} for TLS from the first byte. */
record SmtpUrl(
        boolean smtps,
        String host,
        int port,
        @Nullable String username,
        @Nullable String password) {

    private static final String TIMEOUT_MILLIS = "10000";

    /** The message does not repeat the text, which may have a password in it. */
    static SmtpUrl parse(String text) {
        var malformed = new IllegalStateException(
                "STAMPEDE_SMTP_URL must be like smtp://user:password@host:587, or smtps://… Percent-encode signs such as @ in the user and the password.");
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException _) {
            throw malformed;
        }
        boolean smtps = "smtps".equalsIgnoreCase(url.getScheme());
        if (url.getHost() == null || !(smtps || "smtp".equalsIgnoreCase(url.getScheme()))) {
            throw malformed;
        }
        List<String> login = url.getRawUserInfo() == null
                ? List.of()
                : Splitter.on(':')
                        .limit(2)
                        .splitToStream(url.getRawUserInfo())
                        .map(part -> UriUtils.decode(part, UTF_8))
                        .toList();
        if (login.size() == 1) {
            throw malformed;
        }
        int usualPort = smtps ? 465 : 587;
        return new SmtpUrl(
                smtps,
                url.getHost(),
                url.getPort() < 0 ? usualPort : url.getPort(),
                login.isEmpty() ? null : login.getFirst(),
                login.isEmpty() ? null : login.getLast());
    }

    /** Links and passwords are secrets. So only a relay on this machine, or one in a private network that needs no password, goes without TLS. */
    boolean needsTls(InetAddress address) {
        return !(address.isLoopbackAddress() || (address.isSiteLocalAddress() && password == null));
    }

    /** Make one for each mail, because the host's address may change. */
    JavaMailSender sender() {
        var sender = new JavaMailSenderImpl();
        sender.setHost(host);
        sender.setPort(port);
        sender.setUsername(username);
        sender.setPassword(password);
        Properties properties = sender.getJavaMailProperties();
        Stream.of("connectiontimeout", "timeout", "writetimeout")
                .forEach(name -> properties.put("mail.smtp." + name, TIMEOUT_MILLIS));
        properties.put("mail.smtp.ssl.checkserveridentity", "true");
        properties.put("mail.smtp.quitwait", "false");
        if (smtps) {
            properties.put("mail.smtp.ssl.enable", "true");
        } else if (needsTls(resolve())) {
            properties.put("mail.smtp.starttls.enable", "true");
            properties.put("mail.smtp.starttls.required", "true");
        }
        return sender;
    }

    private InetAddress resolve() {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new MailSendException("The mail host cannot be found", e);
        }
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
