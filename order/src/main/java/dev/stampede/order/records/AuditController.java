package dev.stampede.order.records;

import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.ledger.AuditApi;
import dev.stampede.contracts.ledger.MoneyFindings;
import dev.stampede.contracts.ledger.SaleOrders;
import dev.stampede.contracts.ledger.Tally;
import java.util.ArrayList;
import java.util.List;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.RestController;

@RestController
class AuditController implements AuditApi {
    private final TallyMapper tallies;
    private final MoneyAudit money;

    AuditController(TallyMapper tallies, MoneyAudit money) {
        this.tallies = tallies;
        this.money = money;
    }

    /** All from one snapshot. */
    @Override
    @Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
    public Tally tally(long saleId, List<Long> group) {
        TallyMapper.Units units = tallies.units(saleId);
        long live = units.unpaid() + units.paid() + units.gone();
        var problems = new ArrayList<ApiError>();
        expect(problems, ErrorCode.FLAGS_DIFFER, units.flaggedAsHeld(), live);
        expect(problems, ErrorCode.LEDGER_DIFFERS, tallies.heldInLedger(saleId), live);
        expect(problems, ErrorCode.BUYER_GUARD_DIFFERS, tallies.heldByBuyers(saleId), live);
        expect(problems, ErrorCode.BUYERS_OVER_LIMIT, tallies.buyersOverLimit(group), 0);
        expect(problems, ErrorCode.SERIALS_SOLD_TWICE, tallies.serialsSoldTwice(saleId), 0);
        expect(problems, ErrorCode.DEAD_LETTERS, tallies.setAside(saleId), 0);
        return new Tally(
                units.unpaid(),
                units.paid(),
                units.gone(),
                units.released(),
                tallies.paymentsPolled(saleId),
                tallies.undelivered(saleId),
                problems);
    }

    @Override
    public SaleOrders sumOrders(long saleId) {
        return tallies.sumOrders(saleId);
    }

    @Override
    public MoneyFindings checkMoney(long saleId, boolean askProvider) {
        return money.of(saleId, askProvider);
    }

    private static void expect(List<ApiError> problems, ErrorCode otherwise, long found, long expected) {
        if (found != expected) {
            problems.add(otherwise.with(found, expected));
        }
    }
}
