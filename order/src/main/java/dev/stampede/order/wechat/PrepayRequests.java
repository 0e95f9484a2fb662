package dev.stampede.order.wechat;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.wechat.pay.java.service.payments.h5.model.H5Info;
import com.wechat.pay.java.service.payments.h5.model.SceneInfo;
import com.wechat.pay.java.service.payments.nativepay.model.Amount;
import com.wechat.pay.java.service.payments.nativepay.model.PrepayRequest;
import dev.stampede.order.provider.Prepay;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Builds the SDK's prepay requests. The SDK has classes of the same names for each payment method. */
final class PrepayRequests {
    private static final DateTimeFormatter BEIJING_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx", Locale.ROOT).withZone(ZoneOffset.ofHours(8));

    private PrepayRequests() {}

    static PrepayRequest forNative(Prepay prepay, Merchant merchant) {
        var request = new PrepayRequest();
        request.setAppid(merchant.appId());
        request.setMchid(merchant.merchantId());
        request.setNotifyUrl(merchant.notifyUrl());
        request.setOutTradeNo(prepay.tradeNumber());
        request.setDescription(description(prepay.title()));
        request.setTimeExpire(expiry(prepay));
        request.setAmount(new Amount());
        request.getAmount().setTotal(Math.toIntExact(prepay.cents()));
        request.getAmount().setCurrency(TradeParser.CURRENCY);
        return request;
    }

    static com.wechat.pay.java.service.payments.h5.model.PrepayRequest forH5(Prepay prepay, Merchant merchant) {
        var request = new com.wechat.pay.java.service.payments.h5.model.PrepayRequest();
        request.setAppid(merchant.appId());
        request.setMchid(merchant.merchantId());
        request.setNotifyUrl(merchant.notifyUrl());
        request.setOutTradeNo(prepay.tradeNumber());
        request.setDescription(description(prepay.title()));
        request.setTimeExpire(expiry(prepay));
        request.setAmount(new com.wechat.pay.java.service.payments.h5.model.Amount());
        request.getAmount().setTotal(Math.toIntExact(prepay.cents()));
        request.getAmount().setCurrency(TradeParser.CURRENCY);
        var scene = new SceneInfo();
        scene.setPayerClientIp(prepay.buyerAddress());
        scene.setH5Info(new H5Info());
        scene.getH5Info().setType("Wap");
        request.setSceneInfo(scene);
        return request;
    }

    /** In whole seconds, rounded up. */
    private static String expiry(Prepay prepay) {
        return BEIJING_TIME.format(prepay.expiresAt().plusMillis(999));
    }

    /** Shortens the title to the provider's limit of 127, even if that counts bytes. Emoji become *, so none is cut in half. */
    private static String description(String title) {
        return Ascii.truncate(CharMatcher.inRange('\uD800', '\uDFFF').collapseFrom(title, '*'), 42, "…");
    }
}
