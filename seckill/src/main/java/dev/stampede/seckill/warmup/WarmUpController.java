package dev.stampede.seckill.warmup;

import dev.stampede.contracts.warmup.WarmUp;
import dev.stampede.contracts.warmup.WarmUpSalesApi;
import org.springframework.web.bind.annotation.RestController;

@RestController
class WarmUpController implements WarmUpSalesApi {
    private static final int PLENTY = 1_000_000;

    private final WarmUpSales sales;

    WarmUpController(WarmUpSales sales) {
        this.sales = sales;
    }

    @Override
    public WarmUp open() {
        return new WarmUp(sales.open(PLENTY, WarmUp.LIFE), sales.open(1, WarmUp.LIFE));
    }
}
