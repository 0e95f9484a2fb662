package dev.stampede.sandbox.bill;

import static dev.stampede.sandbox.bill.BillRow.yuan;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.sandbox.protocol.Merchant;
import dev.stampede.sandbox.protocol.WechatErrorCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Writes a day's bill. Only the compressed file is held in memory. */
@Component
class BillWriter {

    /** The hash is of the text, before compression. */
    record BillFile(ByteArrayResource gzipped, String sha1) {}

    private final BillRowMapper rows;
    private final Merchant merchant;

    BillWriter(BillRowMapper rows, Merchant merchant) {
        this.rows = rows;
        this.merchant = merchant;
    }

    @Transactional
    BillFile write(LocalDate day, BillType type) throws IOException, NoSuchAlgorithmException {
        Instant from = day.atStartOfDay(BillRow.CHINA).toInstant();
        var gzipped = new ByteArrayOutputStream();
        var sha1 = MessageDigest.getInstance("SHA-1");
        try (var found = rows.between(from, from.plus(Duration.ofDays(1)));
                var out = new OutputStreamWriter(new DigestOutputStream(new GZIPOutputStream(gzipped), sha1), UTF_8)) {
            writeLines(out, type, found);
        }
        return new BillFile(
                new ByteArrayResource(gzipped.toByteArray()), HexFormat.of().formatHex(sha1.digest()));
    }

    private void writeLines(Writer out, BillType type, Iterable<BillRow> found) throws IOException {
        long count = 0;
        long paid = 0;
        long refunded = 0;
        long fees = 0;
        List<String> headings = type.headings();
        out.write(String.join(",", headings) + "\r\n");
        for (BillRow row : found) {
            if (type.includes(row)) {
                out.write(line(headings, row.values(merchant)));
                count++;
                paid += row.paidCents();
                refunded += row.refundCents();
                fees += row.feeCents();
            }
        }
        if (count == 0) {
            throw WechatErrorCode.NO_STATEMENT_EXIST.because("The merchant had no such trades on that day.");
        }
        var summary = Map.of(
                "总交易单数", Long.toString(count),
                "应结订单总金额", yuan(paid),
                "退款总金额", yuan(refunded),
                "充值券退款总金额", yuan(0),
                "手续费总金额", BillRow.feeYuan(fees),
                "订单总金额", yuan(paid),
                "申请退款总金额", yuan(refunded));
        out.write(String.join(",", type.summaryHeadings()) + "\r\n");
        out.write(line(type.summaryHeadings(), summary));
    }

    /** The backtick keeps a spreadsheet from rounding a long number. */
    private static String line(List<String> headings, Map<String, String> values) {
        return headings.stream().map(heading -> "`" + values.get(heading)).collect(Collectors.joining(",", "", "\r\n"));
    }
}
