package dev.stampede.catalog.product;

import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.stereotype.Component;

/** Stocks the demo's shelves. */
@Component
@ConditionalOnBooleanProperty("stampede.demo")
@DependsOnDatabaseInitialization
class DemoProducts implements InitializingBean {

    private final ProductMapper products;

    DemoProducts(ProductMapper products) {
        this.products = products;
    }

    @Override
    public void afterPropertiesSet() {
        products.createForDemo("headphones", "Wireless headphones", "Over-ear, with noise cancelling.", 89_900);
        products.createForDemo("keyboard", "Mechanical keyboard", "75 keys on an aluminium plate.", 45_900);
        products.createForDemo("tea", "Longjing tea 龙井茶", "Spring leaves, in a 250 g tin.", 26_800);
        products.createForDemo("shoes", "Trail running shoes", "Light, with a deep tread.", 69_900);
    }
}
