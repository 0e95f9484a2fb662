package dev.stampede.catalog.product;

import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Problem;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import java.util.Optional;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.validation.annotation.Validated;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ProductController {

    private final ProductMapper products;

    ProductController(ProductMapper products) {
        this.products = products;
    }

    @Operation(tags = "Products", summary = "Products, or those whose name contains q")
    @GetMapping("/api/products")
    Page<Product> listProducts(@RequestParam(defaultValue = "") String q, @Valid @ParameterObject Paging paging) {
        return Page.of(products.search(q.strip(), paging.afterNumber(), paging.size() + 1), paging.size(), Product::id);
    }

    @Operation(tags = "Products", summary = "One product")
    @GetMapping("/api/products/{id}")
    Product showProduct(@PathVariable String id) {
        return Optional.ofNullable(products.selectById(Ids.number("product", id)))
                .orElseThrow(() -> Problem.notFound("product", id).asException());
    }

    @Operation(tags = "Admin", summary = "Add a product", description = "name and priceCents are required.")
    @PostMapping("/api/admin/products")
    @ResponseStatus(HttpStatus.CREATED)
    @Transactional
    Product createProduct(@Validated(ProductFields.New.class) @RequestBody ProductFields fields) {
        products.create(fields);
        return products.justCreated();
    }

    @Operation(tags = "Admin", summary = "Change some fields of a product")
    @PatchMapping("/api/admin/products/{id}")
    Product editProduct(@PathVariable String id, @Valid @RequestBody ProductFields fields) {
        products.edit(Ids.number("product", id), fields);
        return showProduct(id);
    }
}
