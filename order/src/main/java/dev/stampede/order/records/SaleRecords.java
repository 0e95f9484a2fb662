package dev.stampede.order.records;

import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.ledger.Fence;
import dev.stampede.contracts.ledger.Tally;
import dev.stampede.order.ledger.LedgerMapper;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;

/** The two transactions that seckill asks for: the fence before a rebuild, and the count for an audit. */
@Component
class SaleRecords {
    private final LedgerMapper ledgers;
    private final TallyMapper tallies;

    SaleRecords(LedgerMapper ledgers, TallyMapper tallies) {
        this.ledgers = ledgers;
        this.tallies = tallies;
    }

    /** Takes the ledger's lock, so a batch is either committed before the fence or checked after it. */
    @Transactional
    Fence raiseEpoch(long saleId, long epoch) {
        ledgers.open(saleId, 0, 0);
        return new Fence(ledgers.raiseEpoch(saleId, epoch), ledgers.lock(saleId).epoch());
    }

    /** All from one snapshot. */
    @Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
    Tally tally(long saleId, List<Long> group) {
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

    private static void expect(List<ApiError> problems, ErrorCode otherwise, long found, long expected) {
        if (found != expected) {
            problems.add(otherwise.with(found, expected));
        }
    }
}
