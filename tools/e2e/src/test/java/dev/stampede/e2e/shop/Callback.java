package dev.stampede.e2e.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.testkit.Workspace;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** A callback made with the sandbox's own keys. It is right in every way until a test changes something. */
public final class Callback {

    private static final String NONCE = "0123456789ab";

    public final Map<String, Object> payment = new HashMap<>();
    public final Map<String, String> headers = new HashMap<>();
    public Instant sentAt = Instant.now();
    public String encryptionKey = Workspace.secret("pay-sandbox/api-v3-key");
    public String signingKey = Workspace.secret("pay-sandbox/sandbox-private-key");

    public Callback(Order order) {
        payment.put("appid", "wx00000000000000d0");
        payment.put("mchid", "1900000000");
        payment.put("out_trade_no", order.id());
        payment.put("transaction_id", "4200000000000000000000000001");
        payment.put("trade_state", "SUCCESS");
        payment.put("success_time", "2030-01-01T08:00:00+08:00");
        payment.put("amount", Map.of("total", order.show().number("totalCents"), "currency", "CNY"));
    }

    public Answer send() throws GeneralSecurityException {
        var resource = Map.of(
                "algorithm",
                "AEAD_AES_256_GCM",
                "nonce",
                NONCE,
                "associated_data",
                "transaction",
                "ciphertext",
                encrypt(Client.JSON.writeValueAsBytes(payment)));
        String body = Client.JSON.writeValueAsString(
                Map.of("event_type", "TRANSACTION.SUCCESS", "summary", "支付成功", "resource", resource));
        var all = new HashMap<>(Map.of(
                "Wechatpay-Timestamp",
                Long.toString(sentAt.getEpochSecond()),
                "Wechatpay-Nonce",
                NONCE,
                "Wechatpay-Serial",
                "PUB_KEY_ID_0000000000000000000000000000000001",
                "Wechatpay-Signature",
                sign(sentAt.getEpochSecond() + "\n" + NONCE + "\n" + body + "\n")));
        all.putAll(headers);
        String[] flat = all.entrySet().stream()
                .flatMap(header -> Stream.of(header.getKey(), header.getValue()))
                .toArray(String[]::new);
        return Shop.SHARED.anonymous().post("/api/payments/wechat/notify", body, flat);
    }

    private String encrypt(byte[] plain) throws GeneralSecurityException {
        var aes = Cipher.getInstance("AES/GCM/NoPadding");
        aes.init(
                Cipher.ENCRYPT_MODE,
                new SecretKeySpec(encryptionKey.getBytes(UTF_8), "AES"),
                new GCMParameterSpec(128, NONCE.getBytes(UTF_8)));
        aes.updateAAD("transaction".getBytes(UTF_8));
        return Base64.getEncoder().encodeToString(aes.doFinal(plain));
    }

    private String sign(String message) throws GeneralSecurityException {
        byte[] der = Base64.getMimeDecoder().decode(signingKey.replaceAll("-----.*-----", ""));
        var rsa = Signature.getInstance("SHA256withRSA");
        rsa.initSign(KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(der)));
        rsa.update(message.getBytes(UTF_8));
        return Base64.getEncoder().encodeToString(rsa.sign());
    }
}
