package dev.stampede.order.provider;

import dev.stampede.contracts.error.ApiError;
import org.jspecify.annotations.Nullable;

/** A failed call to the provider. Its error is safe to show to a buyer or an admin. */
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
    private final transient ApiError error;
    private final @Nullable String code;

    public ProviderFailure(Kind kind, ApiError error) {
        this(kind, null, error, null);
    }

    /** With the provider's own error code, if it gave one. */
    public ProviderFailure(Kind kind, @Nullable String code, ApiError error, @Nullable Throwable cause) {
        super(error.detail(), cause, false, false);
        this.kind = kind;
        this.error = error;
        this.code = code;
    }

    public Kind kind() {
        return kind;
    }

    public ApiError error() {
        return error;
    }

    public boolean isRefusal(String errorCode) {
        return kind == Kind.REFUSED && errorCode.equals(code);
    }
}
