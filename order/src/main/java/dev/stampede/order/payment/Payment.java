package dev.stampede.order.payment;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.order.provider.PaymentMethod;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The payment of one order. "Prepay" is WeChat Pay's name for the call that makes a payment code.
 *
 * @param codeUrl the payment code: the text of a QR code, or an H5 link
 * @param nextPrepayAt without a code, the end of the claim on a running prepay; with one, when the code gets too old
 * @param prepays how many times a code has been requested
 * @param transactionId the provider's id for the payment, once the buyer has paid
 * @param followed whether the payment is still polled, because money may yet be paid or refunded
 * @param problem why the last status check failed, for the admin
 * @param replacing whether the shop is closing the trade, or will, in order to open the next one
 * @param requestedAt when the newest code or refund was requested
 * @param needsCheck whether the provider may know more than this row does, as after a restore
 * @param checkAllTrades whether the order may have trades with higher numbers than {@code tradeAttempt}
 * @param checkRequests how many times it has been marked for a check
 * @param lastRefusedAt when the provider last refused to give a code
 */
@TableName("payments")
public record Payment(
        @TableId(type = IdType.INPUT) String orderId,
        @Nullable String codeUrl,
        Instant nextPrepayAt,
        int prepays,
        boolean cancelAsked,
        @Nullable String transactionId,
        boolean followed,
        @Nullable ApiError problem,
        PaymentMethod method,
        @Nullable String buyerAddress,
        int tradeAttempt,
        boolean replacing,
        int refundAttempt,
        boolean refundClosed,
        Instant requestedAt,
        boolean needsCheck,
        boolean checkAllTrades,
        int checkRequests,
        @Nullable Instant firstCodeAt,
        @Nullable Instant lastRefusedAt) {

    public String tradeNumber() {
        return number(tradeAttempt);
    }

    public String refundNumber() {
        return number(refundAttempt);
    }

    /** The trades that were closed for a change of method. */
    public List<String> replacedTradeNumbers() {
        return IntStream.range(1, tradeAttempt).mapToObj(this::number).toList();
    }

    String nextTradeNumber() {
        return number(tradeAttempt + 1);
    }

    String nextRefundNumber() {
        return number(refundAttempt + 1);
    }

    /** Whether the current trade was opened for this kind of code. */
    boolean isFor(CodeRequest request) {
        return !replacing && new CodeRequest(method, buyerAddress).equals(request);
    }

    /** Refunds are numbered as trades are. */
    private String number(int attempt) {
        return new TradeNumber(orderId, attempt).text();
    }
}
