package dev.stampede.auth.mail;

import dev.stampede.auth.account.Account;
import dev.stampede.contracts.mail.OrderFacts;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** What a mail says, in its account's language. It is plain text, and only its body has words that a user chose. */
record MailText(String subject, String body) {

    static MailText confirm(Account to, String link) {
        return isChinese(to)
                ? of("请确认你的邮箱", "有人在商城账号中填写了这个邮箱。如果是你本人，请在 24 小时内打开下面的链接：", link, "如果不是你，请忽略这封邮件。")
                : of(
                        "Confirm your e-mail address",
                        "Somebody has given this address for their account in the shop. If it was you, open this link within 24 hours:",
                        link,
                        "If it was not you, ignore this mail.");
    }

    static MailText reset(Account to, String link) {
        return isChinese(to)
                ? of(
                        "重置密码",
                        "要为账号 " + to.username() + " 设置新密码，请在一小时内打开下面的链接。它只能使用一次：",
                        link,
                        "如果你没有申请重置，请忽略这封邮件，密码不会改变。")
                : of(
                        "Reset your password",
                        "To set a new password for " + to.username()
                                + ", open this link within an hour. It works once:",
                        link,
                        "If you did not ask for this, ignore this mail. Your password stays as it is.");
    }

    static MailText yourTurn(Account to, OrderFacts order, Instant payBy, String link) {
        String time = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss (O)", Locale.ROOT)
                .format(payBy.atZone(ZoneId.of(to.timeZone())));
        return isChinese(to)
                ? of("轮到你了，请尽快付款", "轮到你了！请在 " + time + " 之前支付 " + totalOf(order) + "，否则名额将让给下一位。", itemsOf(order), link)
                : of(
                        "It is your turn",
                        "It is your turn. Pay " + totalOf(order) + " by " + time + ", or it goes to the next in line.",
                        itemsOf(order),
                        link);
    }

    static MailText shipped(Account to, OrderFacts order, String link) {
        return isChinese(to)
                ? of("你的订单已发货", "你的订单已发货。快递和运单号：" + order.parcel(), itemsOf(order), link)
                : of(
                        "Your order has been shipped",
                        "Your order has been shipped. Carrier and tracking number: " + order.parcel(),
                        itemsOf(order),
                        link);
    }

    static MailText refunded(Account to, OrderFacts order, String link) {
        return isChinese(to)
                ? of("你的订单已退款", totalOf(order) + " 已原路退回。", itemsOf(order), link)
                : of(
                        "Your order has been refunded",
                        totalOf(order) + " has been refunded to you, the way that you paid.",
                        itemsOf(order),
                        link);
    }

    private static MailText of(String subject, String... paragraphs) {
        return new MailText(subject, String.join("\n\n", paragraphs) + "\n");
    }

    private static boolean isChinese(Account account) {
        return account.language().startsWith("zh");
    }

    private static String itemsOf(OrderFacts order) {
        return String.join("\n", order.items());
    }

    private static String totalOf(OrderFacts order) {
        return "¥" + BigDecimal.valueOf(order.totalCents(), 2);
    }
}
