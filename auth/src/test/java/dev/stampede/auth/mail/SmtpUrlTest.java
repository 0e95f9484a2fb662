package dev.stampede.auth.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SmtpUrlTest {

    @Test
    void aPasswordIsDecodedAndNeverPrinted() {
        SmtpUrl url = SmtpUrl.parse("smtps://shop%40example.com:p%2Bs:s+1@mail.example");

        assertThat(url).isEqualTo(new SmtpUrl(true, "mail.example", 465, "shop@example.com", "p+s:s+1"));
        assertThat(url).hasToString("mail.example:465");
        assertThatThrownBy(() -> SmtpUrl.parse("smtp://me:my secret@host"))
                .hasMessageNotContaining("my secret")
                .hasNoCause();
    }

    @Test
    void onlyALocalRelayGoesWithoutTls() {
        SmtpUrl open = SmtpUrl.parse("smtp://relay");
        SmtpUrl withPassword = SmtpUrl.parse("smtp://me:secret@relay");
        var addresses = Stream.of("127.0.0.1", "10.0.0.1", "203.0.113.1")
                .map(InetAddress::ofLiteral)
                .toList();

        assertThat(addresses).map(open::needsTls).containsExactly(false, false, true);
        assertThat(addresses).map(withPassword::needsTls).containsExactly(false, true, true);
    }

    @Test
    void aRealShopWithMailNeedsItsOwnAddressAndSender() {
        assertThatThrownBy(new MailSettings(false, "smtp://relay", "shop@example.com", "", "")::checkedSender)
                .hasMessageContaining("STAMPEDE_PUBLIC_URL");
        assertThatThrownBy(new MailSettings(false, "smtp://relay", "", "https://shop.example", "")::checkedSender)
                .hasMessageContaining("STAMPEDE_MAIL_FROM");
    }
}
