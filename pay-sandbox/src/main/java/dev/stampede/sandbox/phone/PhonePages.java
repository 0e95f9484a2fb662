package dev.stampede.sandbox.phone;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import dev.stampede.common.api.Problem;
import dev.stampede.sandbox.trade.Payment;
import dev.stampede.sandbox.trade.Trade;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Base64;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.util.HtmlUtils;

/** The phone's HTML. All text from outside goes through {@link #escape}, and the policy lets no script run. */
final class PhonePages {

    private static final String STYLE = stylesheet();
    private static final String POLICY =
            "default-src 'none'; style-src 'sha256-%s'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
                    .formatted(Base64.getEncoder()
                            .encodeToString(
                                    Hashing.sha256().hashString(STYLE, UTF_8).asBytes()));

    private PhonePages() {}

    static ResponseEntity<String> askForCode() {
        return page(200, """
                <form method="get" action="/sandbox">
                  <label for="code">Paste the order's payment code</label>
                  <input id="code" name="codeUrl" placeholder="weixin://wxpay/bizpayurl?pr=…"
                         required autofocus autocomplete="off" autocapitalize="off" spellcheck="false">
                  <button>Continue</button>
                </form>""");
    }

    static ResponseEntity<String> confirm(Trade trade, String codeUrl, String redirectUrl) {
        if (trade.state().isPaid()) {
            return paid(new Payment(Payment.Result.ALREADY_PAID, trade));
        }
        return page(200, """
                <p>%s</p>
                <p class="amount">%s</p>
                <form method="post" action="/sandbox">
                  <input type="hidden" name="codeUrl" value="%s">
                  <input type="hidden" name="redirectUrl" value="%s">
                  <button>Pay</button>
                </form>""".formatted(escape(trade.description()), yuan(trade), escape(codeUrl), escape(redirectUrl)));
    }

    static ResponseEntity<String> paid(Payment payment) {
        String opening = payment.result() == Payment.Result.PAID ? "You paid " : "You have already paid ";
        return result(
                200, opening + yuan(payment.trade()) + " for " + payment.trade().description() + ".");
    }

    static ResponseEntity<String> refused(Problem problem) {
        return result(problem.status(), problem.detail());
    }

    private static ResponseEntity<String> result(int status, String sentence) {
        return page(status, """
                <p class="result" role="status">%s</p>
                <p><a href="/sandbox">Pay another code</a></p>""".formatted(escape(sentence)));
    }

    private static ResponseEntity<String> page(int status, String content) {
        return ResponseEntity.status(status)
                .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .header("Content-Security-Policy", POLICY)
                .body("""
                        <!doctype html>
                        <html lang="en">
                        <meta charset="utf-8">
                        <meta name="viewport" content="width=device-width, initial-scale=1">
                        <title>Payment sandbox</title>
                        <style>%s</style>
                        <header><h1>Payment sandbox</h1><p>This stands in for your phone. No money moves.</p></header>
                        <main>
                        %s
                        </main>
                        </html>
                        """.formatted(STYLE, content));
    }

    private static String yuan(Trade trade) {
        return "¥" + BigDecimal.valueOf(trade.totalCents(), 2);
    }

    private static String escape(String text) {
        return HtmlUtils.htmlEscape(text, UTF_8.name());
    }

    private static String stylesheet() {
        try {
            // A browser hashes the text with plain line feeds, whatever the checkout has.
            return Resources.toString(Resources.getResource(PhonePages.class, "/phone.css"), UTF_8)
                    .replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
