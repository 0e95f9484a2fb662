package dev.stampede.sandbox;

import com.wechat.pay.java.core.RSAPublicKeyConfig;
import com.wechat.pay.java.core.http.DefaultHttpClientBuilder;
import com.wechat.pay.java.service.billdownload.BillDownloadService;
import com.wechat.pay.java.service.billdownload.BillDownloadServiceExtension;
import com.wechat.pay.java.service.billdownload.DigestBillEntity;
import com.wechat.pay.java.service.billdownload.model.GetTradeBillRequest;
import com.wechat.pay.java.service.payments.h5.H5Service;
import com.wechat.pay.java.service.payments.model.Transaction;
import com.wechat.pay.java.service.payments.nativepay.NativePayService;
import com.wechat.pay.java.service.payments.nativepay.model.CloseOrderRequest;
import com.wechat.pay.java.service.payments.nativepay.model.PrepayRequest;
import com.wechat.pay.java.service.payments.nativepay.model.QueryOrderByOutTradeNoRequest;
import com.wechat.pay.java.service.refund.RefundService;
import com.wechat.pay.java.service.refund.model.CreateRequest;
import com.wechat.pay.java.service.refund.model.QueryByOutRefundNoRequest;
import com.wechat.pay.java.service.refund.model.Refund;
import dev.stampede.testkit.Workspace;
import java.net.Proxy;
import okhttp3.OkHttpClient;

/** The merchant's side: WeChat's own SDK, which verifies the signature of every reply. */
final class Sdk {

    static final String APP_ID = Sandbox.SHARED.merchantSetting("app-id");
    static final String MERCHANT_ID = Sandbox.SHARED.merchantSetting("merchant-id");
    static final String SERIAL = Sandbox.SHARED.merchantSetting("merchant-serial");

    final RSAPublicKeyConfig config;

    private final NativePayService payments;
    private final H5Service h5;
    private final RefundService refunds;
    private final BillDownloadServiceExtension bills;
    private final BillDownloadService billLinks;

    Sdk(String privateKeyFile) {
        config = new RSAPublicKeyConfig.Builder()
                .merchantId(MERCHANT_ID)
                .merchantSerialNumber(SERIAL)
                .privateKey(Workspace.secret(privateKeyFile))
                .publicKeyId(Sandbox.SHARED.merchantSetting("public-key-id"))
                .publicKey(Workspace.secret("order/sandbox-public-key"))
                .apiV3Key(Workspace.secret("order/api-v3-key"))
                .build();
        // An application interceptor runs before any look-up or connection, so no call can reach WeChat.
        var toSandbox = new OkHttpClient.Builder()
                .proxy(Proxy.NO_PROXY)
                .addInterceptor(chain -> {
                    var url = chain.request()
                            .url()
                            .newBuilder()
                            .scheme("http")
                            .host("127.0.0.1")
                            .port(Sandbox.SHARED.port)
                            .build();
                    return chain.proceed(chain.request().newBuilder().url(url).build());
                })
                .build();
        var client = new DefaultHttpClientBuilder()
                .config(config)
                .okHttpClient(toSandbox)
                .build();
        payments = new NativePayService.Builder().httpClient(client).build();
        h5 = new H5Service.Builder().httpClient(client).build();
        refunds = new RefundService.Builder().httpClient(client).build();
        bills = new BillDownloadServiceExtension.Builder()
                .httpClient(client)
                .decryptor(config.createDecryptor())
                .build();
        billLinks = new BillDownloadService.Builder()
                .httpClient(client)
                .decryptor(config.createDecryptor())
                .build();
    }

    String prepay(PrepayRequest request) {
        return payments.prepay(request).getCodeUrl();
    }

    String prepayH5(com.wechat.pay.java.service.payments.h5.model.PrepayRequest request) {
        return h5.prepay(request).getH5Url();
    }

    Transaction query(String number) {
        var request = new QueryOrderByOutTradeNoRequest();
        request.setMchid(MERCHANT_ID);
        request.setOutTradeNo(number);
        return payments.queryOrderByOutTradeNo(request);
    }

    void close(String number) {
        var request = new CloseOrderRequest();
        request.setMchid(MERCHANT_ID);
        request.setOutTradeNo(number);
        payments.closeOrder(request);
    }

    Refund refund(CreateRequest request) {
        return refunds.create(request);
    }

    DigestBillEntity bill(GetTradeBillRequest request) {
        return bills.getTradeBill(request);
    }

    String billUrl(GetTradeBillRequest request) {
        return billLinks.getTradeBill(request).getDownloadUrl();
    }

    Refund queryRefund(String refundNumber) {
        var request = new QueryByOutRefundNoRequest();
        request.setOutRefundNo(refundNumber);
        return refunds.queryByOutRefundNo(request);
    }
}
