package dev.stampede.catalog;

import com.baomidou.mybatisplus.annotation.DbType;
import com.baomidou.mybatisplus.extension.plugins.MybatisPlusInterceptor;
import com.baomidou.mybatisplus.extension.plugins.inner.PaginationInnerInterceptor;
import dev.stampede.chassis.Creations;
import dev.stampede.chassis.MySqlCheck;
import dev.stampede.chassis.PublicRoutes;
import dev.stampede.chassis.outbox.OutboxRelay;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Starts the catalog service. */
@SpringBootApplication
@ConfigurationPropertiesScan
@Import({MySqlCheck.class, Creations.class, OutboxRelay.class})
public class CatalogApplication {

    public static void main(String[] args) {
        SpringApplication.run(CatalogApplication.class, args);
    }

    /** Adds the LIMIT of a page to a query. The lists use cursors, so they always ask for page 1, without a count. */
    @Bean
    MybatisPlusInterceptor pagination() {
        var interceptor = new MybatisPlusInterceptor();
        interceptor.addInnerInterceptor(new PaginationInnerInterceptor(DbType.MYSQL));
        return interceptor;
    }

    @Bean
    PublicRoutes publicRoutes() {
        return PublicRoutes.of(
                "GET /api/products",
                "GET /api/products/{id}",
                "GET /api/products/best-sellers",
                "GET /api/ads",
                "GET /images/**");
    }
}
