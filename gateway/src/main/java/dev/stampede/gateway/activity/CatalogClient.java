package dev.stampede.gateway.activity;

import dev.stampede.common.catalog.ActiveAccounts;
import dev.stampede.gateway.report.ReportClient;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Sends a report of active accounts to the catalog, and throws unless it is confirmed. */
@Component
class CatalogClient implements Consumer<ActiveAccounts> {
    private final ReportClient reports;

    CatalogClient(ReportClient reports) {
        this.reports = reports;
    }

    @Override
    public void accept(ActiveAccounts report) {
        reports.send("catalog", ActiveAccounts.PATH, report);
    }
}
