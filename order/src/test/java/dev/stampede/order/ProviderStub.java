package dev.stampede.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.stampede.common.api.Json;
import dev.stampede.testkit.Workspace;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Stands in for WeChat Pay, with the sandbox's keys. It sends no callback and finishes no refund until a test says so,
 * which lets the test choose the order of events.
 */
public final class ProviderStub extends Stub {

    private static final String PREPAY_PATH = "/v3/pay/transactions/native";
    private static final String REFUND_PATH = "/v3/refund/domestic/refunds";
    private static final String NONCE = "twelve-bytes";

    private record Trade(String state, long cents) {}

    private final PrivateKey key = Client.privateKey("pay-sandbox/sandbox-private-key");
    private final Map<String, Trade> trades = new HashMap<>();
    private final Map<String, String> refundStatuses = new HashMap<>();

    /** The buyer pays. It works on a closed trade too, which is how a test makes money come too late. */
    public synchronized void pay(String orderId) {
        pay(orderId, trades.get(orderId).cents());
    }

    public synchronized void pay(String orderId, long cents) {
        trades.put(orderId, new Trade("SUCCESS", cents));
    }

    /** SUCCESS, or ABNORMAL for a refund that needs a person. */
    public synchronized void endRefund(String orderId, String status) {
        refundStatuses.replace(orderId, status);
    }

    public synchronized String tradeState(String orderId) {
        return trades.get(orderId).state();
    }

    public long prepayCount(String orderId) {
        return bodiesAt(PREPAY_PATH).stream()
                .filter(body -> body.contains(orderId))
                .count();
    }

    /** The cents of each request to refund that order. A repeated request is listed again. */
    public List<Long> refundsAsked(String orderId) {
        return bodiesAt(REFUND_PATH).stream()
                .filter(body -> body.contains(orderId))
                .map(body ->
                        JsonMapper.shared().readTree(body).at("/amount/refund").asLong())
                .toList();
    }

    /** The body of a callback that announces the trade as it is now. */
    public synchronized String callbackBody(String orderId) {
        var resource = Map.of(
                "original_type", "transaction",
                "algorithm", "AEAD_AES_256_GCM",
                "nonce", NONCE,
                "associated_data", "",
                "ciphertext", encrypt(transaction(orderId)));
        return Json.write(Map.of("event_type", "TRANSACTION.SUCCESS", "resource", resource));
    }

    /** The headers that prove that the provider wrote this body at that time. */
    public Map<String, String> signatureHeaders(String body, Instant time) {
        String timestamp = Long.toString(time.getEpochSecond());
        return Map.of(
                "Wechatpay-Timestamp",
                timestamp,
                "Wechatpay-Nonce",
                NONCE,
                "Wechatpay-Serial",
                "PUB_KEY_ID_0000000000000000000000000000000001",
                "Wechatpay-Signature",
                sign(timestamp + "\n" + NONCE + "\n" + body + "\n"));
    }

    @Override
    synchronized Reply answer(Request request) {
        JsonNode body = JsonMapper.shared().readTree(request.body());
        List<String> segments = Splitter.on('/').splitToList(request.path());
        if (request.path().equals(PREPAY_PATH)) {
            String orderId = body.path("out_trade_no").asString();
            trades.putIfAbsent(
                    orderId, new Trade("NOTPAY", body.at("/amount/total").asLong()));
            return signed(200, Json.write(Map.of("code_url", "weixin://" + orderId + "/" + prepayCount(orderId))));
        }
        if (request.path().equals(REFUND_PATH)) {
            String orderId = body.path("out_refund_no").asString();
            refundStatuses.putIfAbsent(orderId, "PROCESSING");
            return refund(orderId);
        }
        String orderId = segments.get(5);
        if (request.path().startsWith(REFUND_PATH)) {
            return refundStatuses.containsKey(orderId) ? refund(orderId) : refusal(404, "RESOURCE_NOT_EXISTS");
        }
        if (!trades.containsKey(orderId)) {
            return refusal(404, "ORDER_NOT_EXIST");
        }
        return segments.getLast().equals("close") ? close(orderId) : signed(200, transaction(orderId));
    }

    private Reply close(String orderId) {
        Trade trade = trades.get(orderId);
        if (trade.state().equals("SUCCESS")) {
            return refusal(400, "ORDERPAID");
        }
        trades.put(orderId, new Trade("CLOSED", trade.cents()));
        return signed(204, "");
    }

    private Reply refund(String orderId) {
        var amount = Map.of("refund", trades.get(orderId).cents());
        return signed(200, Json.write(Map.of("status", refundStatuses.get(orderId), "amount", amount)));
    }

    private String transaction(String orderId) {
        Trade trade = trades.get(orderId);
        return """
                {"appid": "wx00000000000000d0", "mchid": "1900000000", "out_trade_no": "%s", "transaction_id": "t%s",
                 "trade_state": "%s", "success_time": "%s", "amount": {"total": %d, "currency": "CNY"}}""".formatted(orderId, orderId, trade.state(), Instant.now(), trade.cents());
    }

    private Reply refusal(int status, String code) {
        return signed(status, Json.write(Map.of("code", code, "message", code)));
    }

    private Reply signed(int status, String body) {
        return new Reply(status, signatureHeaders(body, Instant.now()), body);
    }

    private String sign(String message) {
        try {
            var rsa = Signature.getInstance("SHA256withRSA");
            rsa.initSign(key);
            rsa.update(message.getBytes(UTF_8));
            return Base64.getEncoder().encodeToString(rsa.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String encrypt(String text) {
        try {
            var aes = Cipher.getInstance("AES/GCM/NoPadding");
            aes.init(
                    Cipher.ENCRYPT_MODE,
                    new SecretKeySpec(Workspace.secret("order/api-v3-key").getBytes(UTF_8), "AES"),
                    new GCMParameterSpec(128, NONCE.getBytes(UTF_8)));
            return Base64.getEncoder().encodeToString(aes.doFinal(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
