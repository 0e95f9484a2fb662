package dev.stampede.labs.strategies;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The outcomes as one self-contained page of bar charts, in both languages. */
final class ChartPage {

    private ChartPage() {}

    static String of(Crowd crowd, List<Crowd.Outcome> outcomes) {
        return """
                <!doctype html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>Ways to take stock</title>
                <style>
                  body { font: 1rem/1.5 system-ui, sans-serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem; color: #1d2639 }
                  table { width: 100%%; border-spacing: 6px 2px } th { width: 16em; text-align: left; font-weight: normal }
                  .number { width: 4em; text-align: right } .bar { height: 1em; background: #17695d } .wrong { background: #cf3728 }
                </style>
                <h1>Ways to take stock · 扣库存的几种方式</h1>
                <p>%1$d buyers want %2$d units. Red sold too many or too few.<br>%1$d 位买家抢 %2$d 件。红色表示超卖或少卖。</p>
                %3$s
                </html>
                """.formatted(
                        crowd.buyers(),
                        crowd.stock(),
                        String.join(
                                "",
                                chart("Units sold · 卖出件数", outcomes, Crowd.Outcome::sold),
                                chart("Oversold · 超卖", outcomes, Crowd.Outcome::oversold),
                                chart("Left unsold · 少卖", outcomes, Crowd.Outcome::unsold),
                                chart("Buyers a second · 每秒处理的买家", outcomes, Crowd.Outcome::perSecond),
                                chart("p99, in ms · p99 延迟（毫秒）", outcomes, Crowd.Outcome::p99Millis)));
    }

    private static String chart(String title, List<Crowd.Outcome> outcomes, ToDoubleFunction<Crowd.Outcome> figure) {
        double most = Math.max(outcomes.stream().mapToDouble(figure).max().orElse(0), 1);
        return outcomes.stream()
                .map(outcome -> "<tr><th>%s<td class=number>%d<td><div class='bar %s' style='width: %d%%'></div>\n"
                        .formatted(
                                outcome.strategy(),
                                Math.round(figure.applyAsDouble(outcome)),
                                outcome.oversold() + outcome.unsold() > 0 ? "wrong" : "",
                                Math.round(100 * figure.applyAsDouble(outcome) / most)))
                .collect(joining("", "<h2>" + title + "</h2>\n<table>\n", "</table>\n"));
    }
}
