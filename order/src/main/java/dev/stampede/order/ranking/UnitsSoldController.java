package dev.stampede.order.ranking;

import dev.stampede.common.catalog.UnitsSold;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class UnitsSoldController {

    private final UnitsSoldMapper rows;

    UnitsSoldController(UnitsSoldMapper rows) {
        this.rows = rows;
    }

    /** Totals, not changes, so the catalog can miss or repeat any number of answers. */
    @GetMapping(UnitsSold.PATH)
    List<UnitsSold> top(@RequestParam int count) {
        return rows.top(count);
    }
}
