package dev.stampede.order.wechat;

import com.wechat.pay.java.core.exception.HttpException;
import com.wechat.pay.java.core.exception.ServiceException;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.ProviderFailure.Kind;
import java.io.InterruptedIOException;

/** Translates the SDK's exceptions. Their own messages quote the signed request, so none is passed on or logged. */
final class SdkErrors {
    private SdkErrors() {}

    static ProviderFailure translate(RuntimeException thrown) {
        if (thrown instanceof ProviderFailure ours) {
            return ours;
        }
        if (thrown instanceof ServiceException refusal) {
            int status = refusal.getHttpStatusCode();
            return new ProviderFailure(
                    status == 429 ? Kind.THROTTLED : status / 100 == 4 ? Kind.REFUSED : Kind.UNKNOWN,
                    refusal.getErrorCode(),
                    refusal.getErrorCode() == null
                            ? ErrorCode.PROVIDER_STATUS.with(status)
                            : ErrorCode.PROVIDER_ERROR.with(status, refusal.getErrorCode(), refusal.getErrorMessage()),
                    null);
        }
        // A proxy's HTML page or an unsigned reply comes out of the SDK as almost any exception.
        ErrorCode code = !(thrown instanceof HttpException)
                ? ErrorCode.PROVIDER_UNREADABLE
                : thrown.getCause() instanceof InterruptedIOException
                        ? ErrorCode.PROVIDER_TOO_SLOW
                        : ErrorCode.PROVIDER_UNREACHABLE;
        return new ProviderFailure(Kind.UNKNOWN, null, code.with(), thrown.getCause());
    }
}
