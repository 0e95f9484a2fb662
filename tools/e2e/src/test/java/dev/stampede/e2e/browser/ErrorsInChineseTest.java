package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.FilePayload;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Workspace;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.json.JsonMapper;

/** The page makes each error's sentence from its code and arguments. */
class ErrorsInChineseTest {
    private final Shop shop = Shop.SHARED;

    @RegisterExtension
    final Visitor admin = new Visitor();

    @BeforeEach
    void signInAndChooseChinese() {
        admin.signInAsAdmin();
        admin.click("中文");
    }

    @Test
    void aFieldHasTheFormsLabelAndItsLimitIsInYuan() {
        admin.open("/admin/products");
        admin.click("新建商品");
        admin.field("商品名称").fill("茶壶");
        admin.field("价格（元）").fill("999999999");
        admin.expectRefusals(400);

        admin.click("创建");

        assertThat(admin.page.locator("dialog .bad")).hasText("提交未被接受：“价格（元）”不能大于 ¥100,000,000.00。");
    }

    @Test
    void anImportNamesTheRowAndShowsTheCellAsItWasTyped() {
        admin.open("/admin/products");
        admin.page.getByText("导入商品").click();
        admin.expectRefusals(400);

        byte[] sheet = "sku,name,price,stock\nzh-1,茶壶,1,{field} $& $1\n".getBytes(UTF_8);
        admin.field("CSV 或 Excel 文件").setInputFiles(new FilePayload("products.csv", "text/csv", sheet));

        assertThat(admin.page.locator(".import .bad p")).hasText("第 2 行：“库存件数”的值“{field} $& $1”不是有效的数字。");
    }

    @Test
    void aWebhookSaysWhyItIsOff() {
        String url = "http://127.0.0.1:" + Workspace.freePort() + "/hook";
        String id = shop.admin()
                .post("/api/admin/webhooks", Map.of("url", url))
                .expect(201)
                .text("id");
        try {
            String cause = JsonMapper.shared().writeValueAsString(ErrorCode.RECEIVER_GONE.with());
            shop.mysql.query("order", "UPDATE webhooks SET disabled_reason = ? WHERE id = ?", cause, id);

            admin.open("/admin/webhooks");

            assertThat(admin.row(url)).containsText("已停用接收方返回了 410，表示不再接收消息。");
        } finally {
            shop.admin().insist("DELETE", "/api/admin/webhooks/" + id, null);
        }
    }

    @Test
    void theControlRoomSaysWhatAnAuditHasFound() {
        Sale sale = Sale.withStock(1);
        shop.mysql.query(
                "order",
                "INSERT INTO set_aside (stream, entry_id, sale_id, fields, reason) VALUES ('orders:{p0}', ?, ?, '{}', '')",
                sale.id() + "-0",
                sale.id());
        try {
            admin.open("/admin/sales/" + sale.id());

            assertThat(admin.page.locator(".verdict")).hasText("对账不一致有 1 条消息无法入库，已转为死信。");
        } finally {
            shop.mysql.query("order", "DELETE FROM set_aside WHERE sale_id = ?", sale.id());
        }
    }

    @Test
    void amountsAreInYuanAndNumbersHaveNoSeparatorsInBothLanguages() {
        ApiError money = ErrorCode.MONEY_DIFFERS.with("1234567", "paid", 123_456L, 990L);
        ApiError years = ErrorCode.YEAR_OUT_OF_RANGE.with("since", 1970, 2200);
        assertThat(textOf(money)).isEqualTo("订单 1234567 已付款，但支付平台收到的是 ¥1,234.56，应为 ¥9.90。");
        assertThat(textOf(years)).isEqualTo("“开始时间”必须在 1970 年到 2200 年之间。");

        admin.click("English");

        assertThat(textOf(money)).isEqualTo("Order 1234567 is paid, but the provider had ¥1,234.56 for it, not ¥9.90.");
        assertThat(textOf(years)).isEqualTo("“From” must be in the years 1970 to 2200.");
    }

    private String textOf(ApiError error) {
        return (String) admin.page.evaluate("""
                async json => (await import(document.scripts[0].src))
                    .modules['errors/explain.js'].errorText(JSON.parse(json))""", JsonMapper.shared().writeValueAsString(error));
    }
}
