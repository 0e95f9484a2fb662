package dev.stampede.seckill.warmup;

import dev.stampede.common.warmup.Rehearsal;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class RehearsalController {
    private static final int PLENTY = 1_000_000;

    private final WarmUpSales sales;

    RehearsalController(WarmUpSales sales) {
        this.sales = sales;
    }

    @PostMapping(Rehearsal.PATH)
    Rehearsal open() {
        return new Rehearsal(sales.open(PLENTY, Rehearsal.LIFE), sales.open(1, Rehearsal.LIFE));
    }
}
