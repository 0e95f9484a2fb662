package dev.stampede.order.wechat;

import static java.util.Objects.requireNonNull;

import com.wechat.pay.java.core.exception.HttpException;
import com.wechat.pay.java.core.exception.ServiceException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A failed call to the provider. Its message is safe to show to a buyer or an admin. */
public final class ProviderFailure extends RuntimeException {

    /** What the caller may conclude. */
    public enum Kind {
        /** The provider is up, and refused the call. */
        REFUSED,
        /** There are too many calls, by the provider's count or by ours. */
        THROTTLED,
        /** No usable answer came. The call may have taken effect, or may still do so. */
        UNKNOWN
    }

    private final Kind kind;
    private final @Nullable String code;

    public ProviderFailure(Kind kind, String message) {
        this(kind, null, message, null);
    }

    private ProviderFailure(Kind kind, @Nullable String code, String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
        this.kind = kind;
        this.code = code;
    }

    /** The SDK's own messages quote the signed request, so none of them is passed on or logged. */
    static ProviderFailure of(RuntimeException thrown) {
        if (thrown instanceof ServiceException refusal) {
            int status = refusal.getHttpStatusCode();
            return new ProviderFailure(
                    status == 429 ? Kind.THROTTLED : status / 100 == 4 ? Kind.REFUSED : Kind.UNKNOWN,
                    refusal.getErrorCode(),
                    "WeChat Pay answered %d %s: %s"
                            .formatted(status, refusal.getErrorCode(), refusal.getErrorMessage()),
                    null);
        }
        // A proxy's HTML page or an unsigned reply comes out of the SDK as almost any exception.
        String what = !(thrown instanceof HttpException)
                ? "gave an answer that is unreadable or not signed"
                : thrown.getCause() instanceof InterruptedIOException ? "did not answer in time" : "cannot be reached";
        return new ProviderFailure(Kind.UNKNOWN, null, "WeChat Pay " + what + ".", thrown.getCause());
    }

    public Kind kind() {
        return kind;
    }

    public String reason() {
        return requireNonNull(getMessage());
    }

    boolean isRefusal(String... codes) {
        return kind == Kind.REFUSED && Arrays.asList(codes).contains(code);
    }
}
