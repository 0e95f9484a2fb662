package dev.stampede.order.bill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Ids;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.Client.Answer;
import dev.stampede.order.bill.BillReconciler.Reconciliation;
import dev.stampede.order.orders.OrderMapper;
import dev.stampede.order.payment.TradeRecords;
import dev.stampede.order.payment.UnpaidOrder;
import dev.stampede.order.provider.BillLine;
import dev.stampede.order.provider.PaymentProvider;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.RefundState.Status;
import dev.stampede.order.provider.TradeBills;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The service's own job has no finished day yet. These tests run another, with their own bills and their own time. */
class ReconciliationTest extends UnpaidOrder {

    private static final String MISMATCHES = "/api/admin/payments/mismatches";
    private static final long CENTS = 2 * PRICE;
    private static final Instant TIME = Instant.parse("2030-01-31T12:00:00Z");

    private final BillDayMapper days = service.bean(BillDayMapper.class);
    private final MismatchMapper mismatches = service.bean(MismatchMapper.class);
    private final BillsStub bills = new BillsStub();
    private final BillReconciler reconciler = new BillReconciler(
            bills, service.bean(TradeRecords.class), service.bean(OrderMapper.class), mismatches, days);
    private final ReconciliationJob job =
            new ReconciliationJob(bills, reconciler, days, mismatches, service.bean(PaymentProvider.class));
    private final LocalDate firstDay = BillCalendar.dayOf(days.shopCreatedAt());
    private final String lostOrder = Ids.newTimeId();

    @AfterEach
    void forgetBills() {
        Stream.of("bill_days", "mismatches", "mismatch_refunds").forEach(table -> service.sql("DELETE FROM " + table));
    }

    @Test
    void aPaymentThatTheShopHasRecordedNeedsNothing() {
        payInTime();

        assertThat(reconcile(paid(orderId, CENTS))).isEqualTo(new Reconciliation(firstDay, true, 1, 0, 0));
    }

    @Test
    void aMissedPaymentOfAnEndedOrderIsRefunded() {
        buyer.post("/api/orders/" + orderId + "/cancel").expect(200);
        service.provider.pay(orderId, CENTS);

        assertThat(reconcile(paid(orderId, CENTS))).isEqualTo(new Reconciliation(firstDay, true, 1, 1, 0));

        pollUntil(() -> !service.provider.refundsAsked(orderId).isEmpty());
        assertThat(service.provider.refundsAsked(orderId)).containsOnly(CENTS);
    }

    @Test
    void aRefundMadeOutsideTheShopEndsItsOrder() {
        payInTime();
        String refundNumber = "outside" + orderId;
        service.provider.refundOutside(orderId, refundNumber, CENTS);

        assertThat(reconcile(refund(orderId, refundNumber, CENTS, Status.SUCCESS))
                        .rechecked())
                .isOne();

        pollUntil(() -> status(orderId).equals("refunded"));
        assertThat(listed("reason")).isEmpty();
    }

    @Test
    void aPaymentWithNoOrderOrAnotherAmountIsListedOnceAndNotHandedOn() {
        BillLine[] bill = {paid(lostOrder, 990), paid(orderId, 1), refund(orderId, "r" + orderId, 1, Status.PROCESSING)
        };
        reconcile(bill);

        assertThat(reconcile(bill)).isEqualTo(new Reconciliation(firstDay, true, 3, 0, 2));

        assertThat(listed("reason")).containsExactly("wrong_amount", "no_order");
        assertThat(listed("tradeNumber")).containsExactly(orderId, lostOrder);
        assertThat(listed("orderId")).containsExactly(orderId, "");
        assertThat(listed("amountCents")).containsExactly("1", "990");
        assertThat(listed("occurredAt")).containsOnly(TIME.toString());
        assertThat(service.sql("SELECT order_id FROM payments WHERE order_id IN (?, ?)", orderId, lostOrder))
                .isEmpty();
    }

    @Test
    void aMismatchEndsOnceAllOfItsMoneyHasGoneBack() {
        reconcile(paid(lostOrder, 990));
        BillLine part = refund(lostOrder, "part", 500, Status.SUCCESS);

        assertThat(reconcile(part, refund(lostOrder, "failed", 490, Status.CLOSED))
                        .mismatches())
                .isOne();
        assertThat(reconcile(part).mismatches()).isOne();
        assertThat(reconcile(refund(lostOrder, "rest", 490, Status.SUCCESS)).mismatches())
                .isZero();
    }

    @Test
    void aRefundCountsEvenIfItsDayIsReconciledFirst() {
        assertThat(reconcile(refund(lostOrder, "all", 990, Status.SUCCESS)).mismatches())
                .isZero();
        assertThat(reconcile(paid(lostOrder, 990)).mismatches()).isZero();
    }

    @Test
    void aRefundThatTheBillShowsAsUnderWayCountsOnlyOnceItHasSucceeded() {
        String number = "outside" + lostOrder;
        service.provider.pay(lostOrder, CENTS);
        service.provider.refundOutside(lostOrder, number, CENTS);
        service.provider.endRefund(number, "PROCESSING");
        reconcile(paid(lostOrder, CENTS), refund(lostOrder, number, CENTS, Status.PROCESSING));
        job.runAt(at(0, "12:00"));
        assertThat(listed("reason")).containsExactly("no_order");

        service.provider.endRefund(number, "SUCCESS");
        job.runAt(at(0, "12:00"));

        assertThat(listed("reason")).isEmpty();
    }

    @Test
    void aRefundOfAPartIsListedUntilThePartsAddUp() {
        payInTime();

        reconcile(refund(orderId, "a" + orderId, 100, Status.SUCCESS));
        assertThat(listed("reason")).containsExactly("partial_refund");
        assertThat(listed("refundNumber")).containsExactly("a" + orderId);

        reconcile(refund(orderId, "b" + orderId, CENTS - 100, Status.SUCCESS));
        assertThat(listed("reason")).isEmpty();
    }

    @Test
    void aMismatchThatTheAdminHasDealtWithDoesNotComeBack() {
        reconcile(paid(lostOrder, 990));
        String resolve = MISMATCHES + "/" + listed("id").getFirst() + "/resolve";
        buyer.post(resolve).expect(403);

        admin.post(resolve).expect(204);
        admin.post(resolve).expect(204);

        assertThat(reconcile(paid(lostOrder, 990)).mismatches()).isZero();
        admin.post(MISMATCHES + "/0/resolve").expect(404, "not_found");
    }

    @Test
    void eachFinishedDayIsReconciledOnceByAllInstancesTogether() {
        IntStream.range(0, 4)
                .mapToObj(_ -> CompletableFuture.runAsync(() -> job.runAt(at(3, "09:59")), Thread::startVirtualThread))
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(bills.daysAsked).containsExactlyInAnyOrder(firstDay, firstDay.plusDays(1));

        endClaims();
        job.runAt(at(3, "10:00"));

        assertThat(bills.daysAsked).hasSize(3).endsWith(firstDay.plusDays(2));
    }

    @Test
    void anUnfinishedDayDoesNotCountAsDone() {
        assertThat(reconciler.reconcile(firstDay, at(1, "09:59")).complete()).isFalse();

        job.runAt(at(1, "10:00"));

        assertThat(bills.daysAsked).containsExactly(firstDay, firstDay);
    }

    @Test
    void missedDaysAreCaughtUpAsFarAsBillsAreKept() {
        LocalDate today = firstDay.plusDays(200);

        job.runAt(at(200, "12:00"));

        assertThat(bills.daysAsked)
                .isEqualTo(today.minusMonths(3).plusDays(1).datesUntil(today).toList());
    }

    @Test
    void aDayThatBreaksOffHoldsUpNoOtherAndIsDoneAgain() {
        List<BillLine> lines =
                Stream.generate(() -> paid(Ids.newTimeId(), 1)).limit(600).toList();
        Stream<BillLine> failure = Stream.generate(() -> {
            throw new ProviderFailure(ProviderFailure.Kind.UNKNOWN, ErrorCode.PROVIDER_TOO_SLOW.with());
        });
        bills.byDay.put(firstDay, () -> Stream.concat(lines.stream(), failure));
        Instant now = at(3, "12:00");

        job.runAt(now);
        job.runAt(now);

        assertThat(bills.daysAsked).hasSize(3);
        assertThat(mismatches.countOpen()).as("lines are compared as they come").isEqualTo(500);
        assertThat(job.overdueDays(now)).isEqualTo(2);
        assertThat(admin.get("/api/admin/payments/bills").each("problem"))
                .containsExactly("", "", "WeChat Pay did not answer in time.");

        bills.byDay.put(firstDay, lines::stream);
        endClaims();
        job.runAt(now);

        assertThat(mismatches.countOpen()).isEqualTo(600);
        assertThat(job.overdueDays(now)).isZero();
        Answer listedDays = admin.get("/api/admin/payments/bills");
        assertThat(listedDays.each("day")).endsWith(firstDay.toString());
        assertThat(listedDays.each("lines")).containsExactly("0", "0", "600");
        assertThat(listedDays.each("problem")).containsOnly("");
        Answer page = admin.get(MISMATCHES + "?limit=200");
        assertThat(admin.get(MISMATCHES + "?limit=200&cursor=" + page.text("next"))
                        .each("id"))
                .hasSize(200)
                .doesNotContainAnyElementsOf(page.each("id"));
    }

    @Test
    void aShopWithNoMerchantAsksForNoBillAndIsNeverOverdue() {
        bills.hasMerchant = false;

        job.runAt(at(9, "12:00"));

        assertThat(bills.daysAsked).isEmpty();
        assertThat(job.overdueDays(at(9, "12:00"))).isZero();
    }

    @Test
    void aDayThatHasNoBillIsRefusedWithTheDaysThatDo() {
        for (Object day : List.of(firstDay.plusDays(3), firstDay.minusDays(95), "yesterday", "2030-02-30")) {
            Answer refusal =
                    admin.post("/api/admin/payments/reconcile?day=" + day).expect(400, "invalid_request");
            assertThat(refusal.text("detail")).startsWith("day must be from ");
        }
    }

    private Reconciliation reconcile(BillLine... lines) {
        bills.byDay.put(firstDay, () -> Stream.of(lines));
        return reconciler.reconcile(firstDay, at(1, "12:00"));
    }

    /** That time in China, so many days after the shop's first. */
    private Instant at(int daysLater, String time) {
        return Instant.parse(firstDay.plusDays(daysLater) + "T" + time + ":00" + TradeBills.ZONE);
    }

    private List<String> listed(String field) {
        return admin.get(MISMATCHES).expect(200).each(field);
    }

    private void endClaims() {
        service.sql("UPDATE bill_days SET claimed_until = '2000-01-01'");
    }

    private static BillLine paid(String tradeNumber, long cents) {
        return new BillLine.Paid(tradeNumber, "t" + tradeNumber, cents, TIME);
    }

    private static BillLine refund(String tradeNumber, String refundNumber, long cents, Status status) {
        return new BillLine.Refund(tradeNumber, "t" + tradeNumber, cents, TIME, refundNumber, status);
    }
}
