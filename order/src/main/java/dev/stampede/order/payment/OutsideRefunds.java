package dev.stampede.order.payment;

import dev.stampede.order.provider.PaymentProvider;
import dev.stampede.order.provider.RefundState;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Asks the provider about the refunds that people made in the merchant platform, as far as the shop knows their numbers. */
@Component
public class OutsideRefunds {

    /**
     * The sums of one trade's outside refunds.
     *
     * @param acceptedCents in those that are done or under way
     */
    public record Totals(int count, long acceptedCents, long doneCents) {

        /** Whether a person has given back some of this amount, but not all. */
        public boolean isPartOf(long cents) {
            return acceptedCents > 0 && acceptedCents < cents;
        }
    }

    private final OutsideRefundMapper numbers;
    private final PaymentProvider provider;

    OutsideRefunds(OutsideRefundMapper numbers, PaymentProvider provider) {
        this.numbers = numbers;
        this.provider = provider;
    }

    public Totals of(String tradeNumber) {
        List<RefundState> refunds = numbers.numbersOf(tradeNumber).stream()
                .flatMap(number -> provider.queryRefund(number).stream())
                .toList();
        return new Totals(refunds.size(), sum(refunds, RefundState::isAccepted), sum(refunds, RefundState::isDone));
    }

    private static long sum(List<RefundState> refunds, Predicate<RefundState> which) {
        return refunds.stream().filter(which).mapToLong(RefundState::cents).sum();
    }
}
