package dev.stampede.order.shipping;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.payment.RestoreMapper;
import dev.stampede.order.payment.RestoreMapper.RestoreState;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows and lifts the hold on shipping and webhooks after a restore. */
@RestController
@Tag(name = "Admin")
class RestoreController {

    private final RestoreMapper restores;

    RestoreController(RestoreMapper restores) {
        this.restores = restores;
    }

    @Operation(summary = "The last restore of a backup, and what still waits because of it")
    @GetMapping("/api/admin/restore")
    RestoreState showRestore() {
        return restores.state();
    }

    @Operation(
            summary = "Let shipping and webhooks go on after a restore",
            description =
                    "An order that the payment provider has not confirmed still waits for that. 409 payments_unchecked.")
    @PostMapping("/api/admin/restore/lift-hold")
    RestoreState liftHold() {
        // An order that was paid since the backup is not listed as held yet,
        // so the admin cannot have recorded its parcel.
        if (restores.state().onHold() && restores.countUncheckedUnpaid() > 0) {
            throw ErrorCode.PAYMENTS_UNCHECKED.exception();
        }
        restores.liftHold();
        return restores.state();
    }
}
