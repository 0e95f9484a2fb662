package dev.stampede.seckill.crowd;

import dev.stampede.common.api.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.io.IOException;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@ConditionalOnBooleanProperty("stampede.demo")
@Tag(name = "Admin")
class CrowdController {
    /** The buyers arrive evenly over {@code seconds}. */
    record NewCrowd(
            @NotNull @Min(1) @Max(50_000) Integer buyers,
            @NotNull @Min(1) @Max(2000) Integer stock,
            @NotNull @Min(1) @Max(60) Integer seconds) {}

    private final Crowds crowds;

    CrowdController(Crowds crowds) {
        this.crowds = crowds;
    }

    @Operation(
            summary = "Run the load tool against this shop",
            description =
                    "Demo mode only. It opens a sale of its own, and four in five winners pay. 409 crowd_running.")
    @PostMapping("/api/admin/crowd")
    @ResponseStatus(HttpStatus.ACCEPTED)
    Run sendCrowd(@Valid @RequestBody NewCrowd crowd) throws IOException {
        if (!crowds.send(crowd.buyers(), crowd.stock(), crowd.seconds())) {
            throw Problem.of(409, "crowd_running", "A crowd is already under way.")
                    .asException();
        }
        return Run.STARTED;
    }

    @Operation(summary = "The latest crowd of the past hour", description = "Demo mode only.")
    @GetMapping("/api/admin/crowd")
    Run showCrowd() {
        return crowds.latest();
    }
}
