package dev.stampede.order.provider;

import static java.util.Objects.requireNonNull;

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

    /** With the provider's own error code, if it gave one. */
    public ProviderFailure(Kind kind, @Nullable String code, String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
        this.kind = kind;
        this.code = code;
    }

    public Kind kind() {
        return kind;
    }

    public String reason() {
        return requireNonNull(getMessage());
    }

    public boolean isRefusal(String errorCode) {
        return kind == Kind.REFUSED && errorCode.equals(code);
    }
}
