package dev.stampede.order.wechat;

import com.wechat.pay.java.service.billdownload.DigestBillEntity;
import com.wechat.pay.java.service.billdownload.model.BillType;
import com.wechat.pay.java.service.billdownload.model.GetTradeBillRequest;
import com.wechat.pay.java.service.billdownload.model.TarType;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.provider.BillLine;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.ProviderRateLimiter;
import dev.stampede.order.provider.TradeBills;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Asks WeChat Pay for a day's trade bill, through its official SDK. */
@Component
class WeChatBills implements TradeBills {

    private final MerchantSelector merchants;
    private final ProviderRateLimiter rateLimiter;

    WeChatBills(MerchantSelector merchants, ProviderRateLimiter rateLimiter) {
        this.merchants = merchants;
        this.rateLimiter = rateLimiter;
    }

    @Override
    public boolean hasMerchant() {
        return merchants.hasMerchant();
    }

    @Override
    public Stream<BillLine> linesOf(LocalDate day) {
        SdkClients sdk = merchants.sdk();
        var request = new GetTradeBillRequest();
        request.setBillDate(day.toString());
        request.setBillType(BillType.ALL);
        request.setTarType(TarType.GZIP);
        rateLimiter.awaitTurn(ProviderRateLimiter.MAX_WAIT);
        DigestBillEntity download;
        try {
            download = sdk.bills().getTradeBill(request);
        } catch (RuntimeException thrown) {
            ProviderFailure failure = SdkErrors.translate(thrown);
            if (failure.isRefusal("NO_STATEMENT_EXIST")) {
                return Stream.empty(); // A day with no trades has no bill.
            }
            if (failure.isRefusal("STATEMENT_CREATING")) {
                throw new ProviderFailure(ProviderFailure.Kind.REFUSED, ErrorCode.BILL_NOT_READY.with());
            }
            throw failure;
        }
        return BillFile.read(download, sdk.merchant().appId());
    }
}
