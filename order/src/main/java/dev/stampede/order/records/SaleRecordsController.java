package dev.stampede.order.records;

import dev.stampede.common.handover.Fence;
import dev.stampede.common.handover.MoneyCheck;
import dev.stampede.common.handover.StoredTicket;
import dev.stampede.common.handover.Tally;
import dev.stampede.order.ledger.LedgerMapper;
import dev.stampede.order.orders.OrderMapper;
import java.util.ArrayList;
import java.util.List;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/internal/sales/{saleId}")
class SaleRecordsController {

    private final LedgerMapper ledgers;
    private final OrderMapper orders;
    private final TallyMapper tallies;
    private final MoneyAudit money;

    SaleRecordsController(LedgerMapper ledgers, OrderMapper orders, TallyMapper tallies, MoneyAudit money) {
        this.ledgers = ledgers;
        this.orders = orders;
        this.tallies = tallies;
        this.money = money;
    }

    /** Takes the ledger's lock, so a batch is either committed before the fence or judged after it. */
    @PostMapping("/fence")
    @Transactional
    Fence fence(@PathVariable long saleId, @RequestParam long epoch) {
        ledgers.open(saleId, 0, 0);
        return new Fence(ledgers.raiseEpoch(saleId, epoch), ledgers.lock(saleId).epoch());
    }

    @GetMapping("/tickets")
    List<StoredTicket> tickets(@PathVariable long saleId, @RequestParam String after, @RequestParam int count) {
        return orders.ofSale(saleId, after, count).stream()
                .map(order -> new StoredTicket(order.reservation(), order.holdsStock()))
                .toList();
    }

    /** All from one snapshot. */
    @GetMapping("/tally")
    @Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
    Tally tally(@PathVariable long saleId) {
        TallyMapper.Units units = tallies.units(saleId);
        long live = units.unpaid() + units.paid();
        var problems = new ArrayList<String>();
        expect(problems, "Units in orders flagged as holding stock", units.flaggedAsHeld(), live);
        expect(problems, "Units held according to the ledger", tallies.heldInLedger(saleId), live);
        expect(problems, "Units held according to the buyer guard", tallies.heldByBuyers(saleId), live);
        expect(problems, "Buyers over the limit", tallies.buyersOverLimit(saleId), 0);
        expect(problems, "Serials sold twice", tallies.serialsSoldTwice(saleId), 0);
        expect(problems, "Stream entries in the table set_aside", tallies.setAside(saleId), 0);
        return new Tally(
                units.unpaid(),
                units.paid(),
                units.released(),
                tallies.paymentsPolled(saleId),
                tallies.undelivered(saleId),
                problems);
    }

    @GetMapping("/held")
    long held(@PathVariable long saleId) {
        return tallies.heldInLedger(saleId);
    }

    @GetMapping("/money")
    MoneyCheck money(@PathVariable long saleId, @RequestParam boolean askProvider) {
        return money.of(saleId, askProvider);
    }

    private static void expect(List<String> problems, String what, long found, long expected) {
        if (found != expected) {
            problems.add(what + ": " + found + ", not " + expected + ".");
        }
    }
}
