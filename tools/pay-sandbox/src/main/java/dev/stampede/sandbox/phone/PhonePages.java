package dev.stampede.sandbox.phone;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import dev.stampede.sandbox.trade.Payment;
import dev.stampede.sandbox.trade.Trade;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.Map;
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

    /** By the code of a refusal. */
    private static final Map<ErrorCode, String> CHINESE_REFUSALS = Map.of(
            ErrorCode.NOT_FOUND, "沙箱没有生成过这个支付二维码。",
            ErrorCode.TRADE_CLOSED, "商城已关闭这笔支付。",
            ErrorCode.CODE_EXPIRED, "这个支付二维码已过期。",
            ErrorCode.CODE_VOID, "这个支付二维码已被新的支付二维码取代。");

    private final Visit visit;

    PhonePages(Visit visit) {
        this.visit = visit;
    }

    ResponseEntity<String> askForCode() {
        return page(200, """
                <form method="get" action="/sandbox">
                  <label for="code">%s</label>
                  <input id="code" name="codeUrl" placeholder="weixin://wxpay/bizpayurl?pr=…"
                   required autofocus autocomplete="off" autocapitalize="off" spellcheck="false">
                  %s
                  <button>%s</button>
                </form>""".formatted(
                        say("Paste the order's payment code", "请粘贴订单的支付二维码"), visitFields(), say("Continue", "继续")));
    }

    ResponseEntity<String> confirm(Trade trade, String codeUrl) {
        if (trade.state().isPaid()) {
            return paid(new Payment(Payment.Result.ALREADY_PAID, trade));
        }
        return page(200, """
                <p>%s</p>
                <p class="amount">%s</p>
                <form method="post" action="/sandbox">
                  %s
                  <button>%s</button>
                </form>""".formatted(
                        escape(trade.description()),
                        yuan(trade),
                        hidden("codeUrl", codeUrl) + visitFields(),
                        say("Pay", "付款")));
    }

    ResponseEntity<String> paid(Payment payment) {
        String sentence = payment.result() == Payment.Result.PAID
                ? say("You paid %s for %s.", "已支付 %s：%s。")
                : say("You have already paid %s for %s.", "此前已支付 %s：%s。");
        return result(
                200, sentence.formatted(yuan(payment.trade()), payment.trade().description()));
    }

    ResponseEntity<String> refused(Problem problem) {
        return result(
                problem.status(), say(problem.detail(), CHINESE_REFUSALS.getOrDefault(problem.code(), "暂时无法付款。")));
    }

    private ResponseEntity<String> result(int status, String sentence) {
        return page(status, """
                <p class="result" role="status">%s</p>
                <p><a href="/sandbox?lang=%s">%s</a></p>""".formatted(escape(sentence), visit.language(), say("Pay another code", "支付其他支付二维码")));
    }

    private ResponseEntity<String> page(int status, String content) {
        return ResponseEntity.status(status)
                .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .header("Content-Security-Policy", POLICY)
                .body("""
                        <!doctype html>
                        <html lang="%1$s">
                        <meta charset="utf-8">
                        <meta name="viewport" content="width=device-width, initial-scale=1">
                        <title>%2$s</title>
                        <style>%3$s</style>
                        <header><h1>%2$s</h1><p>%4$s</p></header>
                        <main>
                        %5$s
                        <p><a href="%6$s">%7$s</a></p>
                        </main>
                        </html>
                        """.formatted(
                                visit.language(),
                                say("Payment sandbox", "支付沙箱"),
                                STYLE,
                                say("This stands in for your phone. No money moves.", "这个页面代替你的手机，不会真实扣款。"),
                                content,
                                escape(visit.back()),
                                say("Back to the shop", "返回商城")));
    }

    /** Carries the visit on to the next page. */
    private String visitFields() {
        return hidden("lang", visit.language())
                + hidden(visit.returnsByItself() ? "redirectUrl" : "back", visit.back());
    }

    private String say(String english, String chinese) {
        return visit.chinese() ? chinese : english;
    }

    private static String hidden(String name, String value) {
        return "<input type=\"hidden\" name=\"%s\" value=\"%s\">".formatted(name, escape(value));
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
