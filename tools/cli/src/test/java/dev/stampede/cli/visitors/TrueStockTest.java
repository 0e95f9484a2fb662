package dev.stampede.cli.visitors;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TrueStockTest {

    private final TrueStock stock = new TrueStock();

    @Test
    void aPageLagsFromTheLastReadThatAgreesUntilItShowsSomethingElse() {
        stock.add(new ShownSale(10, 0, 1000));
        stock.add(new ShownSale(10, 0, 1100));
        stock.add(new ShownSale(4, 0, 1200));
        stock.add(new ShownSale(0, 0, 1300));

        assertThat(lag(10, 500, 1900)).isEqualTo(800);
        assertThat(lag(7, 1150, 1900)).isEqualTo(750);
        assertThat(lag(0, 1250, 1900)).isZero();
        assertThat(lag(0, 1250, 9000)).as("long after the last exact read").isEqualTo(7700);
    }

    private long lag(long available, long readAt, long shownUntil) {
        return stock.lagMillis(new TrueStock.Showing(new ShownSale(available, 0, readAt), shownUntil));
    }
}
