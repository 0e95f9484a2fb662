package dev.stampede.sandbox.refund;

import dev.stampede.sandbox.fault.ActiveFaults;
import dev.stampede.sandbox.fault.Faults;
import dev.stampede.sandbox.protocol.WechatErrorCode;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Refuses new refunds while the fault {@code not_enough} is on. As at WeChat, only six a second are told why. */
@Component
class MerchantBalance {
    private static final int MAX_FAILURES_PER_SECOND = 6;

    private final ActiveFaults activeFaults;
    private long second;
    private int failures;

    MerchantBalance(ActiveFaults activeFaults) {
        this.activeFaults = activeFaults;
    }

    synchronized void check(Instant now) {
        if (activeFaults.get().refundResult() != Faults.RefundResult.NOT_ENOUGH) {
            return;
        }
        failures = now.getEpochSecond() == second ? failures + 1 : 1;
        second = now.getEpochSecond();
        throw failures > MAX_FAILURES_PER_SECOND
                ? WechatErrorCode.FREQUENCY_LIMITED.because("Too many refund calls have failed in this second.")
                : WechatErrorCode.NOT_ENOUGH.because("The merchant's balance is too low for this refund.");
    }
}
