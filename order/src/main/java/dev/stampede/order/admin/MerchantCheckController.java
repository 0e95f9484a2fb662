package dev.stampede.order.admin;

import dev.stampede.common.api.Ids;
import dev.stampede.order.provider.PaymentMethod;
import dev.stampede.order.provider.PaymentProvider;
import dev.stampede.order.provider.Prepay;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.Trade;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Opens a trade of one fen, queries it and closes it. Its code is shown to nobody, so no money moves. */
@RestController
class MerchantCheckController {
    /** One call to the provider. {@code detail} is its answer, or why it failed and which setting to look at. */
    @Schema(name = "MerchantCheckStep")
    record Step(String name, boolean ok, String detail) {}

    /** The steps, up to the first that failed. */
    record MerchantCheck(boolean ok, String tradeNumber, List<Step> steps) {}

    /** The settings behind WeChat Pay's errors, by a part of the failure's message. */
    private static final Map<String, String> ADVICE = Map.of(
            "SIGN_ERROR", "Check the merchant id, the merchant serial, the private key, and this machine's clock.",
            "APPID_MCHID_NOT_MATCH", "Check the app id, and that it is bound to this merchant.",
            "NO_AUTH", "Apply for this payment method in WeChat Pay's merchant platform.",
            "not signed", "Check WeChat Pay's public key and its id.");

    private final PaymentProvider provider;

    MerchantCheckController(PaymentProvider provider) {
        this.provider = provider;
    }

    @Operation(
            tags = "Admin",
            summary = "Check the merchant's settings with a one-fen order",
            description = "Prepay, query, close. No money moves, and the shop stores nothing.")
    @PostMapping("/api/admin/payments/check")
    MerchantCheck checkMerchant(@RequestParam(defaultValue = "native") PaymentMethod method) {
        String number = "chk" + Ids.newTimeId();
        var prepay = new Prepay(
                number,
                "Stampede settings check",
                1,
                Instant.now().plus(Duration.ofMinutes(5)),
                method,
                method == PaymentMethod.H5 ? "127.0.0.1" : null);
        var steps = new ArrayList<Step>();
        boolean ok = run(
                        steps,
                        "prepay",
                        "gave a code",
                        () -> !provider.prepay(prepay).isBlank())
                && run(
                        steps,
                        "query",
                        "says that the trade is unpaid",
                        () -> provider.query(number) instanceof Trade.Open)
                && run(
                        steps,
                        "close",
                        "says that the trade is closed",
                        () -> provider.closeAndQuery(number) instanceof Trade.Closed);
        return new MerchantCheck(ok, number, steps);
    }

    private static boolean run(List<Step> steps, String name, String expected, BooleanSupplier call) {
        try {
            boolean ok = call.getAsBoolean();
            steps.add(new Step(
                    name, ok, ok ? "The provider " + expected + "." : "Expected that the provider " + expected + "."));
        } catch (ProviderFailure failure) {
            steps.add(new Step(name, false, withAdvice(failure.error().detail())));
        }
        return steps.getLast().ok();
    }

    private static String withAdvice(String reason) {
        return ADVICE.entrySet().stream()
                .filter(advice -> reason.contains(advice.getKey()))
                .map(advice -> reason + " " + advice.getValue())
                .findFirst()
                .orElse(reason);
    }
}
