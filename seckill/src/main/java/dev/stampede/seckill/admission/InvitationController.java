package dev.stampede.seckill.admission;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSales;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class InvitationController {

    record NewInvitations(@NotNull @Min(1) @Max(10_000) Integer count) {}

    record Invitations(List<String> codes) {}

    record InvitationCode(@NotNull @Size(max = 64) String code) {}

    record Invitation(boolean invited) {}

    private final SaleMapper sales;
    private final LiveSales live;
    private final InvitationMapper invitations;
    private final InvitedBuyers invited;
    private final GuessLimiter guesses;

    InvitationController(
            SaleMapper sales,
            LiveSales live,
            InvitationMapper invitations,
            InvitedBuyers invited,
            GuessLimiter guesses) {
        this.sales = sales;
        this.live = live;
        this.invitations = invitations;
        this.invited = invited;
        this.guesses = guesses;
    }

    @Operation(
            tags = "Admin",
            summary = "Make invitation codes",
            description = "Each is good once, for the sale and its siblings.")
    @PostMapping("/api/admin/sales/{id}/invitations")
    @ResponseStatus(HttpStatus.CREATED)
    Invitations createInvitations(@PathVariable String id, @Valid @RequestBody NewInvitations request) {
        long groupId = sales.require(Ids.number("sale", id)).groupIds().getFirst();
        List<String> codes =
                Stream.generate(InvitationCodes::random).limit(request.count()).toList();
        invitations.add(
                groupId,
                Json.write(codes.stream().map(InvitationCodes::normalize).toList()));
        return new Invitations(codes);
    }

    @Operation(
            tags = "Sales",
            summary = "Use an invitation code",
            description =
                    "Repeating it is harmless. 404 unknown_code; 409 code_used; 409 ended; 429 after ten tries in a minute.")
    @PostMapping("/api/sales/{id}/invitation")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void useInvitation(
            @PathVariable String id, @Valid @RequestBody InvitationCode request, @AuthenticationPrincipal Jwt token) {
        long buyerId = AccessTokens.accountId(token);
        guesses.takeTry(buyerId);
        long groupId = sales.require(Ids.number("sale", id)).groupIds().getFirst();
        if (notEndedIn(groupId).isEmpty()) {
            throw ErrorCode.ENDED.exception();
        }
        String code = InvitationCodes.normalize(request.code());
        invitations.use(groupId, code, buyerId);
        boolean usedByAnother = invitations
                .isUsedByAnother(groupId, code, buyerId)
                .orElseThrow(() -> ErrorCode.UNKNOWN_CODE.exception());
        if (usedByAnother) {
            throw ErrorCode.CODE_USED.exception();
        }
        // Read the siblings again after the commit. One that is made even later loads this buyer from MySQL.
        notEndedIn(groupId).forEach(sale -> invited.add(sale.id(), List.of(buyerId)));
    }

    @Operation(tags = "Sales", summary = "Whether the caller has used an invitation for a sale")
    @GetMapping("/api/sales/{id}/invitation")
    Invitation showInvitation(@PathVariable String id, @AuthenticationPrincipal Jwt token) {
        return new Invitation(invited.contains(Ids.number("sale", id), List.of(AccessTokens.accountId(token)))
                .getFirst());
    }

    private List<Sale> notEndedIn(long groupId) {
        Instant now = live.now();
        return sales.selectByIds(sales.require(groupId).groupIds()).stream()
                .filter(sale -> now.isBefore(sale.endsAt()))
                .toList();
    }
}
