package dev.stampede.order.records;

import dev.stampede.contracts.ledger.AuditApi;
import dev.stampede.contracts.ledger.MoneyCheck;
import dev.stampede.contracts.ledger.Tally;
import java.util.List;
import org.springframework.web.bind.annotation.RestController;

@RestController
class AuditController implements AuditApi {
    private final SaleRecords records;
    private final MoneyAudit money;

    AuditController(SaleRecords records, MoneyAudit money) {
        this.records = records;
        this.money = money;
    }

    @Override
    public Tally tally(long saleId, List<Long> group) {
        return records.tally(saleId, group);
    }

    @Override
    public MoneyCheck checkMoney(long saleId, boolean askProvider) {
        return money.of(saleId, askProvider);
    }
}
