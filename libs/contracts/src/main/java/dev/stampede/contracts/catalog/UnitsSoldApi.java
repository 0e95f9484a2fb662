package dev.stampede.contracts.catalog;

import dev.stampede.contracts.ServedBy;
import java.util.List;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;

/** The catalog ranks its best sellers by what order has sold. */
@ServedBy("order")
public interface UnitsSoldApi {

    /** Totals and not increments, so the ranking stays right if the catalog misses or repeats a call. */
    @GetExchange("/internal/units-sold")
    List<UnitsSold> top(@RequestParam int count);
}
