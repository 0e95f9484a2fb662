package dev.stampede.order.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.wechat.pay.java.service.billdownload.DigestBillEntity;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.provider.BillLine;
import dev.stampede.order.provider.ProviderFailure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;

/**
 * A downloaded bill. The download has no signature, and its hash is known only at its end. So it goes to a temporary file,
 * and no line is read before the hash has been verified.
 */
final class BillFile {

    private BillFile() {}

    /** Closing the stream deletes the file. */
    static Stream<BillLine> read(DigestBillEntity download, String appId) {
        try {
            BufferedReader file = saveAndVerify(download);
            try {
                var parser = new BillParser(requireNonNullElse(file.readLine(), ""), appId);
                return file.lines().flatMap(line -> parser.parse(line).stream()).onClose(() -> close(file));
            } catch (IOException | RuntimeException failure) {
                file.close();
                throw failure;
            }
        } catch (IOException failure) {
            throw new ProviderFailure(
                    ProviderFailure.Kind.UNKNOWN, null, ErrorCode.BILL_NOT_SAVED.with(failure.getMessage()), failure);
        }
    }

    private static BufferedReader saveAndVerify(DigestBillEntity download) throws IOException {
        try (var in = download.getInputStream()) {
            Path path = Files.createTempFile("trade-bill-", ".csv");
            try (var out = Files.newOutputStream(path)) {
                in.transferTo(out);
                if (!download.verifyHash()) {
                    throw new ProviderFailure(ProviderFailure.Kind.UNKNOWN, ErrorCode.BILL_HASH_DIFFERS.with());
                }
                // Bytes that are not UTF-8, in some other app's text, are replaced and fail nothing.
                return new BufferedReader(
                        new InputStreamReader(Files.newInputStream(path, StandardOpenOption.DELETE_ON_CLOSE), UTF_8));
            } catch (IOException | RuntimeException failure) {
                Files.deleteIfExists(path);
                throw failure;
            }
        }
    }

    private static void close(BufferedReader file) {
        try {
            file.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
