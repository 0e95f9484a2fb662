package dev.stampede.order.ranking;

import dev.stampede.contracts.catalog.UnitsSold;
import dev.stampede.contracts.catalog.UnitsSoldApi;
import java.util.List;
import org.springframework.web.bind.annotation.RestController;

@RestController
class UnitsSoldController implements UnitsSoldApi {

    private final UnitsSoldMapper unitsSold;

    UnitsSoldController(UnitsSoldMapper unitsSold) {
        this.unitsSold = unitsSold;
    }

    @Override
    public List<UnitsSold> top(int count) {
        return unitsSold.top(count);
    }
}
