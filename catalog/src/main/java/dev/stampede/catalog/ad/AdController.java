package dev.stampede.catalog.ad;

import dev.stampede.chassis.Creations;
import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Ids;
import dev.stampede.contracts.error.ErrorCode;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.validation.annotation.Validated;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class AdController {

    private final Ads ads;

    AdController(Ads ads) {
        this.ads = ads;
    }

    @Operation(tags = "Products", summary = "The ads that are showing now, or those at one position")
    @GetMapping("/api/ads")
    Page<Ad> listAds(@RequestParam(defaultValue = "") String position, @Valid @ParameterObject Paging paging) {
        return ads.showing(position.strip().toLowerCase(Locale.ROOT), paging);
    }

    @Operation(tags = "Admin", summary = "Ads, including past and coming ones")
    @GetMapping("/api/admin/ads")
    Page<Ad> listAllAds(@Valid @ParameterObject Paging paging) {
        return ads.all(paging);
    }

    @Operation(
            tags = "Admin",
            summary = "Add an ad",
            description =
                    "title and imageUrl are required. Unless told otherwise it shows at the position hero, from now on.")
    @PostMapping("/api/admin/ads")
    @ResponseStatus(HttpStatus.CREATED)
    Ad createAd(
            @Validated(AdFields.New.class) @RequestBody AdFields fields,
            @RequestHeader(name = IdempotencyKey.HEADER, required = false) @Nullable String key,
            @AuthenticationPrincipal Jwt token) {
        return ads.create(fields, Creations.Request.of("ad", token, key, fields));
    }

    @Operation(tags = "Admin", summary = "Change some fields of an ad")
    @PatchMapping("/api/admin/ads/{id}")
    Ad editAd(@PathVariable String id, @Valid @RequestBody AdFields fields) {
        return ads.edit(Ids.number("ad", id), fields);
    }

    @Operation(tags = "Admin", summary = "Delete an ad")
    @DeleteMapping("/api/admin/ads/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteAd(@PathVariable String id) {
        if (!ads.delete(Ids.number("ad", id))) {
            throw ErrorCode.UNKNOWN_ID.exception("ad", id);
        }
    }
}
