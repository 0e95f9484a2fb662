package dev.stampede.seckill.line;

import dev.stampede.common.api.Ids;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.purchase.TicketStatus;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.ticket.TicketFinder;
import io.swagger.v3.oas.annotations.Operation;
import java.util.Locale;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class LineController {

    private static final int TICKETS_SEARCHED = 200;

    private final Lines lines;
    private final TicketFinder finder;
    private final Draws draws;
    private final SaleLoader loader;

    LineController(Lines lines, TicketFinder finder, Draws draws, SaleLoader loader) {
        this.lines = lines;
        this.finder = finder;
        this.draws = draws;
        this.loader = loader;
    }

    @Operation(
            tags = "Sales",
            summary = "Leave the line",
            description = "Repeating it is harmless. 409 not_waiting if the ticket has its unit.")
    @DeleteMapping("/api/sales/{id}/tickets/{ticketId}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void leaveLine(@PathVariable String id, @PathVariable String ticketId, @AuthenticationPrincipal Jwt token) {
        long saleId = Ids.number("sale", id);
        long buyerId = AccessTokens.accountId(token);
        String wanted = ticketId.strip().toLowerCase(Locale.ROOT);
        if (lines.leave(saleId, buyerId, wanted).orElse(false)) {
            return;
        }
        Ticket ticket = finder.page(saleId, buyerId, null, TICKETS_SEARCHED).items().stream()
                .filter(own -> own.id().equals(wanted))
                .findFirst()
                .orElseThrow(() -> ErrorCode.UNKNOWN_ID.exception("ticket", ticketId));
        if (ticket.status() == TicketStatus.WAITING) {
            throw ErrorCode.LOADING.exception(); // The sale was loaded between the two scripts.
        }
        if (ticket.status() == TicketStatus.RESERVED || ticket.status() == TicketStatus.ORDERED) {
            throw ErrorCode.NOT_WAITING.exception();
        }
    }

    @Operation(
            tags = "Admin",
            summary = "Whom a sale's line has served, and who still waits from before the start",
            description = "For checking against the sale's seed. 409 not_started until that is public.")
    @GetMapping("/api/admin/sales/{id}/draw")
    Draws.Draw showDraw(@PathVariable String id) {
        long saleId = Ids.number("sale", id);
        if (!loader.require(saleId).hasStarted()) {
            throw ErrorCode.NOT_STARTED.exception();
        }
        return draws.of(saleId);
    }
}
