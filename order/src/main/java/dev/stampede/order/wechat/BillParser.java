package dev.stampede.order.wechat;

import com.google.common.base.Splitter;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.provider.BillLine;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.RefundState;
import dev.stampede.order.provider.TradeBills;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;

/**
 * Reads the lines of a trade bill. They look like CSV, but there is no quoting: each value begins with a backtick, and
 * WeChat Pay escapes the special characters in a merchant's text. Amounts are in yuan.
 */
final class BillParser {

    private static final String TIME = "交易时间";
    private static final String APP_ID = "公众账号ID";
    private static final String TRANSACTION_ID = "微信订单号";
    private static final String TRADE_NUMBER = "商户订单号";
    private static final String TRADE_STATE = "交易状态";
    private static final String REFUND_NUMBER = "商户退款单号";
    private static final String REFUND_STATUS = "退款状态";
    private static final String PRODUCT_NAME = "商品名称";

    private final List<String> headings;
    private final String appId;
    private final String paidHeading;
    private final String refundedHeading;

    BillParser(String firstLine, String appId) {
        this.headings = Splitter.on(',').splitToList(firstLine.replace("\uFEFF", ""));
        this.appId = appId;
        // Some older merchants get an earlier layout, in which no amount is net of coupons.
        boolean earlierLayout = headings.contains("总金额");
        this.paidHeading = earlierLayout ? "总金额" : "订单金额";
        this.refundedHeading = earlierLayout ? "退款金额" : "申请退款金额";
        var _ = columnOf(APP_ID);
    }

    /** Empty for another app's line, and for the two lines of the summary. */
    Optional<BillLine> parse(String line) {
        // The comma in front makes the first value like the others. What comes before it is dropped.
        List<String> values =
                Splitter.on(",`").splitToStream("," + line).skip(1).toList();
        if (values.indexOf(appId) != columnOf(APP_ID)) {
            return Optional.empty();
        }
        if (values.size() < headings.size()) {
            throw unreadable(ErrorCode.BILL_LINE_SHORT.with());
        }
        try {
            return Optional.of(toBillLine(values));
        } catch (DateTimeParseException | NumberFormatException | ArithmeticException e) {
            throw unreadable(ErrorCode.BILL_LINE_MALFORMED.with(value(values, TRADE_NUMBER)));
        }
    }

    private BillLine toBillLine(List<String> values) {
        String tradeNumber = value(values, TRADE_NUMBER);
        String transactionId = value(values, TRANSACTION_ID);
        Instant time =
                LocalDateTime.parse(value(values, TIME).replace(' ', 'T')).toInstant(TradeBills.ZONE);
        if (value(values, TRADE_STATE).equals("SUCCESS")) {
            return new BillLine.Paid(tradeNumber, transactionId, cents(value(values, paidHeading)), time);
        }
        RefundState.Status status = switch (value(values, REFUND_STATUS)) {
            case "SUCCESS" -> RefundState.Status.SUCCESS;
            case "FAIL" -> RefundState.Status.CLOSED;
            default -> RefundState.Status.PROCESSING;
        };
        long cents = cents(value(values, refundedHeading));
        return new BillLine.Refund(tradeNumber, transactionId, cents, time, value(values, REFUND_NUMBER), status);
    }

    /** Columns after the product's name are counted from the line's end, so no comma in that name can shift them. */
    private String value(List<String> values, String heading) {
        int column = columnOf(heading);
        return values.get(column < columnOf(PRODUCT_NAME) ? column : column + values.size() - headings.size());
    }

    private int columnOf(String heading) {
        int column = headings.indexOf(heading);
        if (column < 0) {
            throw unreadable(ErrorCode.BILL_COLUMN_MISSING.with(heading));
        }
        return column;
    }

    private static long cents(String yuan) {
        return new BigDecimal(yuan).movePointRight(2).longValueExact();
    }

    private static ProviderFailure unreadable(ApiError why) {
        return new ProviderFailure(ProviderFailure.Kind.UNKNOWN, why);
    }
}
