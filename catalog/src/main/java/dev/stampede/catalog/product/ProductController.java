package dev.stampede.catalog.product;

import dev.stampede.catalog.search.SearchWords;
import dev.stampede.catalog.views.ViewCounter;
import dev.stampede.chassis.Creations;
import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Ids;
import dev.stampede.contracts.error.ErrorCode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.Valid;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.validation.annotation.Validated;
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
class ProductController {

    private final Products products;
    private final ProductEditor editor;
    private final ViewCounter views;

    ProductController(Products products, ProductEditor editor, ViewCounter views) {
        this.editor = editor;
        this.products = products;
        this.views = views;
    }

    @Operation(
            tags = "Products",
            summary = "Products on sale, or those that have every word of q in their name, description or SKU",
            description =
                    "Variants are listed only with variantOf. With ids, up to 200 and separated by commas: those products, on sale or not.")
    @GetMapping("/api/products")
    Page<Product> listProducts(
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "") List<String> ids,
            @RequestParam(required = false) @Schema(type = "string") @Nullable Long variantOf,
            @Valid @ParameterObject Paging paging) {
        if (ids.isEmpty()) {
            return products.onSale(SearchWords.of(q), variantOf, paging);
        }
        return new Page<>(products.find(Ids.numbers(ids)), null);
    }

    @Operation(tags = "Products", summary = "One product, on sale or not", description = "Counts as a view.")
    @GetMapping("/api/products/{id}")
    Product showProduct(@PathVariable String id) {
        Product product = products.find(List.of(Ids.number("product", id))).stream()
                .findFirst()
                .orElseThrow(() -> ErrorCode.UNKNOWN_ID.exception("product", id));
        views.count(product.id());
        return product;
    }

    @Operation(tags = "Admin", summary = "All products and variants, or those that have every word of q")
    @GetMapping("/api/admin/products")
    Page<Product> listAllProducts(
            @RequestParam(defaultValue = "") String q,
            @RequestParam(required = false) @Schema(type = "string") @Nullable Long variantOf,
            @RequestParam(defaultValue = "false") boolean newestFirst,
            @Valid @ParameterObject Paging paging) {
        return products.all(SearchWords.of(q), variantOf, newestFirst, paging);
    }

    @Operation(
            tags = "Admin",
            summary = "Add a product",
            description = "name and priceCents are required. 409 sku_taken or product_in_sale; 422 key_reused.")
    @PostMapping("/api/admin/products")
    @ResponseStatus(HttpStatus.CREATED)
    Product createProduct(
            @Validated(ProductFields.New.class) @RequestBody ProductFields fields,
            @RequestHeader(name = IdempotencyKey.HEADER, required = false) @Nullable String key,
            @AuthenticationPrincipal Jwt token) {
        return editor.create(fields, Creations.Request.of("product", token, key, fields));
    }

    @Operation(
            tags = "Admin",
            summary = "Change some fields of a product",
            description =
                    "onSale: false takes it and its variants off the shelves. Their flash sales go on until they are closed. A new name reaches them. 409 sku_taken or product_in_sale.")
    @PatchMapping("/api/admin/products/{id}")
    Product editProduct(@PathVariable String id, @Valid @RequestBody ProductFields fields) {
        return editor.edit(Ids.number("product", id), fields);
    }
}
