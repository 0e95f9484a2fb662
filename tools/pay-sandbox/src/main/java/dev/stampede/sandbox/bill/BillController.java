package dev.stampede.sandbox.bill;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Enums;
import dev.stampede.sandbox.bill.BillWriter.BillFile;
import dev.stampede.sandbox.fault.ActiveFaults;
import dev.stampede.sandbox.protocol.RandomText;
import dev.stampede.sandbox.protocol.SignedMessages;
import dev.stampede.sandbox.protocol.WechatController;
import dev.stampede.sandbox.protocol.WechatErrorCode;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** A bill takes two calls. The first gives a link and the file's hash, and the second downloads the file. */
@WechatController
class BillController {

    private static final String DOWNLOAD_PATH = "/v3/billdownload/file";
    private static final int MAX_KEPT_BYTES = 32 * 1024 * 1024;

    private record Download(BillFile file, boolean gzip) {}

    /** By token. A file is kept as it was hashed, because today's bill changes with each payment. */
    private final Cache<String, Download> downloads = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofMinutes(5))
            .executor(Runnable::run)
            .maximumWeight(MAX_KEPT_BYTES)
            .<String, Download>weigher((_, it) -> it.file().gzipped().getByteArray().length)
            .build();

    private final BillWriter writer;
    private final SignedMessages messages;
    private final ActiveFaults activeFaults;

    BillController(BillWriter writer, SignedMessages messages, ActiveFaults activeFaults) {
        this.writer = writer;
        this.messages = messages;
        this.activeFaults = activeFaults;
    }

    @GetMapping("/v3/bill/tradebill")
    ResponseEntity<byte[]> requestBill(
            @RequestParam(name = "bill_date", defaultValue = "") String billDate,
            @RequestParam(name = "bill_type", defaultValue = "ALL") String billType,
            @RequestParam(name = "tar_type", defaultValue = "") String tarType)
            throws IOException, NoSuchAlgorithmException {
        LocalDate day = checkedDay(billDate);
        BillType type = Enums.getIfPresent(BillType.class, billType)
                .toJavaUtil()
                .orElseThrow(() -> WechatErrorCode.PARAM_ERROR.because("bill_type must be ALL, SUCCESS or REFUND."));
        if (!tarType.matches("|GZIP")) {
            throw WechatErrorCode.PARAM_ERROR.because("tar_type must be GZIP, or left out.");
        }
        if (activeFaults.get().holdBills()) {
            throw WechatErrorCode.STATEMENT_CREATING.because("The bill is still being made.");
        }
        BillFile file = writer.write(day, type);
        String token = RandomText.letters(48);
        downloads.put(token, new Download(file, !tarType.isEmpty()));
        String url = ServletUriComponentsBuilder.fromCurrentContextPath()
                .path(DOWNLOAD_PATH)
                .queryParam("token", token)
                .toUriString();
        return messages.ok(Map.of("hash_type", "SHA1", "hash_value", file.sha1(), "download_url", url));
    }

    /** The reply has no signature. The hash, whose reply was signed, vouches for it. */
    @GetMapping(DOWNLOAD_PATH)
    void download(@RequestParam(defaultValue = "") String token, HttpServletResponse response) throws IOException {
        Download download = downloads.getIfPresent(token);
        if (download == null) {
            throw WechatErrorCode.INVALID_REQUEST.because(
                    "The link is unknown or has expired. Ask for the bill again.");
        }
        response.setContentType(download.gzip() ? "application/x-gzip" : "text/plain;charset=utf-8");
        InputStream gzipped = download.file().gzipped().getInputStream();
        try (InputStream body = download.gzip() ? gzipped : new GZIPInputStream(gzipped)) {
            body.transferTo(response.getOutputStream());
        }
    }

    private static LocalDate checkedDay(String billDate) {
        LocalDate day;
        try {
            day = LocalDate.parse(billDate);
        } catch (DateTimeParseException e) {
            throw WechatErrorCode.PARAM_ERROR.because("bill_date must look like 2030-01-31.");
        }
        LocalDate today = LocalDate.now(BillRow.CHINA);
        if (day.isAfter(today) || day.isBefore(today.minusMonths(3))) {
            throw WechatErrorCode.INVALID_REQUEST.because("bill_date must be within the last three months.");
        }
        return day;
    }
}
