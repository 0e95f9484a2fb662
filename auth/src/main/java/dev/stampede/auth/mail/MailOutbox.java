package dev.stampede.auth.mail;

import static java.util.Objects.requireNonNull;

import dev.stampede.auth.account.Account;
import dev.stampede.auth.account.Accounts;
import dev.stampede.auth.account.Throttles;
import dev.stampede.chassis.outbox.Outbox;
import dev.stampede.chassis.outbox.OutboxMessage;
import dev.stampede.chassis.outbox.OutboxRelay;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.mail.BuyerOrdersApi;
import dev.stampede.contracts.mail.OrderNotice;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Mail that has yet to be sent. A row says only what a mail is about. Its words, its link and its order's facts are
 * made when it is sent, so no token waits here, and no mail tells of a turn that has passed.
 */
@Component
public class MailOutbox extends Outbox<MailOutbox.Mail> {

    /**
     * A link for {@code address}, or else a notice for the address that the account has by then.
     *
     * @param giveUpAt it is dropped if it has not been sent by then
     */
    record Mail(
            long accountId,
            Links.@Nullable Purpose link,
            @Nullable String address,
            @Nullable OrderNotice notice,
            Instant giveUpAt) {}

    private static final String KIND = "mail";

    /** So many mails are on their way at once. */
    private static final int LANES = 4;

    private static final Duration RESET_LINK_LIFE = Duration.ofHours(1);
    private static final Duration CONFIRM_LINK_LIFE = Duration.ofDays(1);
    private static final Duration KEEP_TRYING = Duration.ofDays(3);

    private final JdbcClient jdbc;
    private final Accounts accounts;
    private final Throttles throttles;
    private final Links links;
    private final Mailer mailer;
    private final MailSettings settings;
    private final BuyerOrdersApi orders;

    MailOutbox(
            OutboxRelay relay,
            JdbcClient jdbc,
            Accounts accounts,
            Throttles throttles,
            Links links,
            Mailer mailer,
            MailSettings settings,
            ServiceClients clients) {
        super(relay, KIND, 1);
        this.jdbc = jdbc;
        this.accounts = accounts;
        this.throttles = throttles;
        this.links = links;
        this.mailer = mailer;
        this.settings = settings;
        this.orders = clients.create(BuyerOrdersApi.class);
    }

    /**
     * Call it in a transaction. An address gets three links of a kind at once, and then one every 20 minutes; the others
     * are dropped without a word. A link outlives that pause, so a flood cannot leave the owner without one.
     */
    public void addLink(Links.Purpose purpose, long accountId, String address) {
        // To most mail servers, name+anything@host is name@host.
        String mailbox = address.replaceFirst("\\+[^@]*@", "@");
        if (throttles.tryUsing(new Throttles.Limit(purpose + " link\n" + mailbox, 3, 20 * 60)) == 0) {
            add(
                    accountId % LANES,
                    new Mail(
                            accountId,
                            purpose,
                            accountId == 0 ? null : address,
                            null,
                            Instant.now().plus(lifeOf(purpose))),
                    Duration.ZERO);
        }
    }

    void addNotice(OrderNotice notice) {
        add(
                notice.buyerId() % LANES,
                new Mail(notice.buyerId(), null, null, notice, Instant.now().plus(KEEP_TRYING)),
                Duration.ZERO);
    }

    /** Also what the demo's inbox has received. */
    public void deleteAllOf(long accountId) {
        jdbc.sql(
                        "DELETE FROM outbox WHERE kind = ? AND lane = ? AND JSON_VALUE(body, '$.accountId' RETURNING SIGNED) = ?")
                .params(KIND, accountId % LANES, accountId)
                .update();
        jdbc.sql("DELETE FROM demo_inbox WHERE account_id = ?").param(accountId).update();
    }

    /** A mail server cannot tell a repeat. */
    @Override
    protected Duration claim() {
        return Duration.ofSeconds(30);
    }

    @Override
    protected void send(List<OutboxMessage> messages) {
        for (OutboxMessage message : messages) {
            Mail mail = message.read(Mail.class);
            Account account = accounts.find(mail.accountId()).orElse(null);
            if (account == null || Instant.now().isAfter(mail.giveUpAt())) {
                continue;
            }
            if (mail.link() != null) {
                sendLink(account, mail.link(), requireNonNull(mail.address()));
            } else if (account.email() != null) {
                String address = account.email();
                textOf(account, requireNonNull(mail.notice()))
                        .ifPresent(text -> mailer.send(account.id(), address, text));
            }
        }
    }

    private void sendLink(Account account, Links.Purpose purpose, String address) {
        if (account.blocked() || !address.equals(purpose.addressOf(account))) {
            return;
        }
        String token = links.create(purpose, account, address, lifeOf(purpose));
        String url = links.urlOf(purpose, token);
        try {
            mailer.send(
                    account.id(),
                    address,
                    purpose == Links.Purpose.RESET ? MailText.reset(account, url) : MailText.confirm(account, url));
        } catch (RuntimeException e) {
            links.delete(token); // The next try has a new one.
            throw e;
        }
    }

    /** Empty if there is nothing to say any more. */
    private Optional<MailText> textOf(Account account, OrderNotice notice) {
        String url = settings.publicUrl() + "/#/orders/" + notice.orderId();
        return Optional.ofNullable(orders.factsOf(notice.orderId())).flatMap(order -> switch (notice.kind()) {
            case YOUR_TURN ->
                Optional.ofNullable(order.payBy()).map(payBy -> MailText.yourTurn(account, order, payBy, url));
            case SHIPPED -> Optional.of(MailText.shipped(account, order, url));
            case REFUNDED -> Optional.of(MailText.refunded(account, order, url));
        });
    }

    private static Duration lifeOf(Links.Purpose purpose) {
        return purpose == Links.Purpose.RESET ? RESET_LINK_LIFE : CONFIRM_LINK_LIFE;
    }
}
