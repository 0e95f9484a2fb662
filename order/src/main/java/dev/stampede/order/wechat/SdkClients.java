package dev.stampede.order.wechat;

import com.wechat.pay.java.core.RSAPublicKeyConfig;
import com.wechat.pay.java.core.http.DefaultHttpClientBuilder;
import com.wechat.pay.java.core.notification.NotificationParser;
import com.wechat.pay.java.core.util.PemUtil;
import com.wechat.pay.java.service.payments.nativepay.NativePayService;
import com.wechat.pay.java.service.refund.RefundService;
import java.net.URI;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import okhttp3.ConnectionPool;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import org.jspecify.annotations.Nullable;

/** The WeChat Pay SDK's clients for one merchant. Creating them makes no network call. */
record SdkClients(Merchant merchant, NativePayService payments, RefundService refunds, NotificationParser callbacks) {

    /** With a {@code sandbox}, every call goes there instead of to WeChat Pay. */
    static SdkClients of(Merchant merchant, @Nullable URI sandbox, Duration timeout) {
        PrivateKey privateKey = key("private-key", merchant.privateKey(), PemUtil::loadPrivateKeyFromString);
        PublicKey publicKey = key("public-key", merchant.publicKey(), PemUtil::loadPublicKeyFromString);
        // The SDK's other kinds of config download certificates from the real host as soon as they are built.
        var config = new RSAPublicKeyConfig.Builder()
                .merchantId(merchant.merchantId())
                .merchantSerialNumber(merchant.merchantSerial())
                .privateKey(privateKey)
                .publicKeyId(merchant.publicKeyId())
                .publicKey(publicKey)
                .apiV3Key(merchant.apiV3Key())
                .build();
        var http = new OkHttpClient.Builder()
                .callTimeout(timeout)
                .readTimeout(timeout)
                // The SDK looks for its signature headers in mixed case, which HTTP/2 does not keep.
                .protocols(List.of(Protocol.HTTP_1_1))
                // WeChat Pay drops a connection that has been idle for 8 s.
                .connectionPool(new ConnectionPool(32, 7, TimeUnit.SECONDS));
        if (sandbox != null) {
            http.addInterceptor(sendingTo(sandbox));
        }
        var client = new DefaultHttpClientBuilder()
                .config(config)
                .okHttpClient(http.build())
                .build();
        return new SdkClients(
                merchant,
                new NativePayService.Builder().httpClient(client).build(),
                new RefundService.Builder().httpClient(client).build(),
                new NotificationParser(config));
    }

    /** The host is not part of a request's signature, so it can change after signing. */
    private static Interceptor sendingTo(URI server) {
        return chain -> {
            var url = chain.request()
                    .url()
                    .newBuilder()
                    .scheme(server.getScheme())
                    .host(server.getHost())
                    .port(server.getPort());
            return chain.proceed(chain.request().newBuilder().url(url.build()).build());
        };
    }

    private static <K> K key(String name, String pem, Function<String, K> reader) {
        try {
            return reader.apply(pem);
        } catch (IllegalArgumentException unreadable) {
            throw new IllegalArgumentException(
                    "The merchant's " + name + " must be the text of the PEM file that holds that RSA key", unreadable);
        }
    }
}
