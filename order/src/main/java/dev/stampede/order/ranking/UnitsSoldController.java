package dev.stampede.order.ranking;

import dev.stampede.common.catalog.UnitsSold;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class UnitsSoldController {

    private final UnitsSoldMapper unitsSold;

    UnitsSoldController(UnitsSoldMapper unitsSold) {
        this.unitsSold = unitsSold;
    }

    /** Returns totals and not increments, so the ranking stays right if the catalog misses or repeats a call. */
    @GetMapping(UnitsSold.PATH)
    List<UnitsSold> top(@RequestParam int count) {
        return unitsSold.top(count);
    }
}
