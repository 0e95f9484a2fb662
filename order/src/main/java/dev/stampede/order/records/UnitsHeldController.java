package dev.stampede.order.records;

import static java.util.stream.Collectors.toMap;

import dev.stampede.order.ledger.Ledger;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Tells seckill how many units of its sales are in live orders, also for sales that have left Redis. */
@RestController
class UnitsHeldController {

    private final TallyMapper tallies;

    UnitsHeldController(TallyMapper tallies) {
        this.tallies = tallies;
    }

    @PostMapping("/internal/units-held")
    Map<Long, Integer> unitsHeld(@RequestBody List<Long> saleIds) {
        return tallies.ledgers(saleIds).stream().collect(toMap(Ledger::saleId, Ledger::held));
    }
}
