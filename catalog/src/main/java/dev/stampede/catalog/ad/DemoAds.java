package dev.stampede.catalog.ad;

import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Creates the demo's ads, once. */
@Component
@ConditionalOnBooleanProperty("stampede.demo")
@DependsOnDatabaseInitialization
class DemoAds implements InitializingBean {

    private final AdMapper ads;
    private final TransactionTemplate transactions;

    DemoAds(AdMapper ads, TransactionTemplate transactions) {
        this.ads = ads;
        this.transactions = transactions;
    }

    @Override
    public void afterPropertiesSet() {
        transactions.executeWithoutResult(_ -> {
            if (ads.claimDemoSeed()) {
                create("Flash sales, all day long 限时秒杀", "flash-sale", "/#/sales", "hero");
                create("Spring tea is in 春茶上新", "spring-tea", "/#/products/3", "hero");
                create("Made for the trail", "outdoors", "/#/products/4", "hero");
                create("A better desk", "desk", "/#/products/2", "banner");
            }
        });
    }

    private void create(String title, String picture, String link, String position) {
        ads.insert(new AdFields(title, "/images/ads/" + picture + ".svg", link, position, null, null, null).toNewAd());
    }
}
