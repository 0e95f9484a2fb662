package dev.stampede.cli.soak;

import dev.stampede.cli.hosts.Hosts;
import dev.stampede.cli.relay.Relay;
import dev.stampede.cli.shop.Settings;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.soak.buyer.Buyers;
import dev.stampede.cli.soak.buyer.CurrentSales;
import dev.stampede.cli.soak.fault.FaultRunner;
import dev.stampede.cli.soak.fault.Faults;
import dev.stampede.cli.soak.fault.HostFaults;
import dev.stampede.cli.soak.fault.ShopLinks;
import dev.stampede.cli.terminal.Terminal;
import dev.stampede.cli.throwaway.Safeguard;
import dev.stampede.cli.throwaway.ThrowawayShop;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code drill soak}: starts a throwaway shop whose links go through a relay, runs the soak on it, and reports. */
public record Soak(SoakPlan plan, Path launcher, Terminal terminal) {
    public static final String NAME = "soak";
    public static final String DESCRIPTION = "1,000 buyers under many faults at once, for minutes; not part of all";

    /** True if every promise holds. */
    public boolean run(boolean json) throws IOException, InterruptedException {
        terminal.note("Starting a shop for " + plan.command());
        try (var relay = new Relay();
                var throwaway = new ThrowawayShop(launcher, plan.port(), variables(relay))) {
            boolean holds = false;
            try {
                throwaway.up(new ThrowawayShop.Layout(plan.topology().label(), Hosts.areSetUp() ? 2 : 1));
                SoakResult result = soak(throwaway, relay, json);
                if (json) {
                    terminal.printJson(List.of(result));
                } else {
                    terminal.print(result.describe());
                }
                holds = result.holds();
                return holds;
            } finally {
                if (!holds) {
                    terminal.note("The shop's logs and the whole history are in " + throwaway.keepLogs());
                    terminal.note("For the same faults again: " + plan.command());
                }
            }
        }
    }

    private SoakResult soak(ThrowawayShop throwaway, Relay relay, boolean json)
            throws IOException, InterruptedException {
        try (Shop shop = Shop.signIn(throwaway.url(), Settings.DEMO_PASSWORD, terminal);
                Faults faults = Hosts.areSetUp()
                        ? new HostFaults(throwaway, plan.seed(), terminal)
                        : new FaultRunner(throwaway, plan.topology(), plan.seed(), relay, terminal)) {
            List<String> tokens = shop.createTestBuyers(plan.buyers() + Buyers.SPECIAL_BUYERS);
            var sales = new SoakSales(shop, plan.minutes());
            String futureSaleId = sales.openLineOnly();
            CurrentSales first = sales.openForAMinute();
            try (var buyers = new Buyers(throwaway.url(), tokens, first, futureSaleId, plan.seed())) {
                var run = new SoakRun(plan, throwaway, shop, sales, faults, terminal);
                SoakResult result = null;
                try {
                    result = run.run(buyers);
                    return result;
                } finally {
                    // The history is wanted also if the soak could not finish, as when the shop does not recover.
                    if (result == null || !result.holds()) {
                        var report = new HistoryReport(faults.injected(), buyers.history());
                        report.writeAll(throwaway.home().resolve("logs/history.txt"));
                        show(report.of(result == null ? List.of() : result.breaches()), json);
                    }
                }
            }
        }
    }

    private void show(String text, boolean json) {
        if (json) {
            terminal.note(text);
        } else {
            terminal.print(text);
        }
    }

    private Map<String, String> variables(Relay relay) throws IOException {
        var variables = new HashMap<String, String>();
        variables.put("STAMPEDE_REHEARSAL", "0s");
        variables.put("STAMPEDE_QUICK_START", "true");
        if (!Hosts.areSetUp()) {
            variables.put("STAMPEDE_LINKS", ShopLinks.listen(relay, plan.topology(), plan.port()));
        }
        if (plan.without() == Safeguard.WAIT) {
            variables.put("STAMPEDE_REDIS_COPIES", "0");
        }
        return variables;
    }
}
