package dev.stampede.seckill;

import dev.stampede.seckill.SaleModel.Kind;
import dev.stampede.seckill.SaleModel.Step;
import dev.stampede.seckill.sale.StockMode;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Random histories against the scripts, beside a {@link SaleModel}. */
class SaleModelTest {

    @Provide
    Arbitrary<List<Step>> histories() {
        Arbitrary<Kind> kinds = Arbitraries.of(Kind.class);
        Arbitrary<Kind> mostlyBuying = Arbitraries.oneOf(kinds, Arbitraries.of(Kind.BUY, Kind.JOIN, Kind.CANCEL));
        return Combinators.combine(
                        mostlyBuying,
                        Arbitraries.integers().between(0, 99),
                        Arbitraries.integers().between(1, 3))
                .as(Step::new)
                .list()
                .ofMinSize(10)
                .ofMaxSize(50);
    }

    @Property(tries = 150, seed = "20261225")
    void noHistoryOversellsUndersellsPassesALimitOrJumpsTheLine(
            @ForAll StockMode mode,
            @ForAll @IntRange(min = 1, max = 8) int stock,
            @ForAll @IntRange(min = 1, max = 4) int limit,
            @ForAll boolean started,
            @ForAll("histories") List<Step> history) {
        var model = new SaleModel(mode, stock, limit, started);
        for (Step step : history) {
            model.take(step);
            model.checkPromises();
        }
        model.checkThatEveryFreeUnitSells();
    }
}
