package dev.stampede.catalog.product;

import java.util.List;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Creates the demo's products, with the ids that {@link dev.stampede.contracts.catalog.DemoCatalog} promises. */
@Component
@ConditionalOnBooleanProperty("stampede.demo")
@DependsOnDatabaseInitialization
class DemoProducts implements InitializingBean {

    private final ProductMapper products;
    private final StockOutbox outbox;
    private final TransactionTemplate transactions;

    DemoProducts(ProductMapper products, StockOutbox outbox, TransactionTemplate transactions) {
        this.products = products;
        this.outbox = outbox;
        this.transactions = transactions;
    }

    @Override
    public void afterPropertiesSet() {
        products.createForDemo(1, "headphones", "Wireless headphones 无线耳机", "Over-ear, with noise cancelling.", 89_900);
        products.createForDemo(2, "keyboard", "Mechanical keyboard 机械键盘", "75 keys on an aluminium plate.", 45_900);
        products.createForDemo(3, "tea", "Longjing tea 龙井茶", "Spring leaves, in a 250 g tin.", 26_800);
        products.createForDemo(4, "shoes", "Trail running shoes 越野跑鞋", "Light, with a deep tread.", 69_900);
        products.createForDemo(5, "teapot", "Clay teapot 紫砂壶", "Unglazed, and holds 300 ml.", 38_800);
        products.createForDemo(6, "camera", "Instant camera 拍立得", "Prints a picture in a minute.", 59_900);
        products.createForDemo(7, "backpack", "Day backpack 双肩包", "22 litres, with a laptop sleeve.", 32_900);
        products.createForDemo(8, "lamp", "Desk lamp 台灯", "Warm light on a folding arm.", 19_900);
        products.createForDemo(9, "watch", "Field watch 手表", "Sapphire glass and a canvas strap.", 129_900);
        products.createForDemo(10, "umbrella", "Paper umbrella 油纸伞", "Oiled paper on bamboo ribs.", 12_800);
        products.createForDemo(11, "plant", "Potted rubber plant 橡皮树", "40 cm tall, and hard to kill.", 8_900);
        products.createForDemo(12, "flask", "Vacuum flask 保温杯", "Keeps 500 ml hot for 12 hours.", 13_900);
        transactions.executeWithoutResult(_ -> {
            if (products.claimDemoSeed()) {
                List.of(41, 42, 43).forEach(this::createShoeSize);
            }
        });
    }

    private void createShoeSize(int size) {
        if (products.createVariantForDemo("shoes", "SHOES-" + size, "EU " + size)) {
            outbox.addStock(products.lastInserted().id(), 200, 0);
        }
    }
}
