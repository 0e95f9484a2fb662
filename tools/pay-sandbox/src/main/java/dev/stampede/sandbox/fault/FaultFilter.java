package dev.stampede.sandbox.fault;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.sandbox.protocol.WechatErrorCode;
import dev.stampede.sandbox.protocol.WechatException;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.web.servlet.FilterRegistration;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.util.ContentCachingResponseWrapper;

/** Delays and fails calls to WeChat's routes. A call gets the faults that were in force when it arrived. */
@Component
@FilterRegistration(urlPatterns = {"/v3/pay/*", "/v3/refund/*", "/v3/bill/*", "/v3/billdownload/*"})
class FaultFilter extends OncePerRequestFilter {

    private static final Logger log = LoggerFactory.getLogger(FaultFilter.class);
    private static final byte[] BAD_GATEWAY = "<html><body><h1>502 Bad Gateway</h1></body></html>".getBytes(UTF_8);

    /** A delayed call keeps its buffers even after its caller has given up, and the heap is small. */
    private final Semaphore delayedCalls = new Semaphore(400);

    private final ActiveFaults activeFaults;

    FaultFilter(ActiveFaults activeFaults) {
        this.activeFaults = activeFaults;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        Faults faults = activeFaults.get();
        if (faults.delayMillis() > 0 && !waited(request, Duration.ofMillis(faults.delayMillis()))) {
            send(response, WechatErrorCode.FREQUENCY_LIMITED.because("Too many calls are waiting out delayMillis."));
            return;
        }
        if (ThreadLocalRandom.current().nextDouble() >= faults.errorRate()
                || !faults.errorCalls().include(request.getMethod(), request.getRequestURI())) {
            chain.doFilter(request, response);
            return;
        }
        String reason = "The sandbox's errorRate picked this call.";
        switch (faults.errorKind()) {
            case SYSTEM_ERROR -> send(response, WechatErrorCode.SYSTEM_ERROR.because(reason));
            case FREQUENCY_LIMITED -> send(response, WechatErrorCode.FREQUENCY_LIMITED.because(reason));
            case HTML_502 -> send(response, 502, MediaType.TEXT_HTML_VALUE, BAD_GATEWAY);
            case LOST_REPLY -> {
                // The wrapper buffers the real reply, which is then thrown away.
                chain.doFilter(request, new ContentCachingResponseWrapper(response));
                response.reset();
                send(response, WechatErrorCode.SYSTEM_ERROR.because(reason));
            }
        }
    }

    private boolean waited(HttpServletRequest request, Duration delay) {
        if (!delayedCalls.tryAcquire()) {
            return false;
        }
        try {
            log.info("Delaying {} by {} ms", request.getRequestURI(), delay.toMillis());
            Thread.sleep(delay);
            return true;
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            delayedCalls.release();
        }
    }

    private static void send(HttpServletResponse response, WechatException refusal) throws IOException {
        send(response, refusal.status(), MediaType.APPLICATION_JSON_VALUE, refusal.body());
    }

    private static void send(HttpServletResponse response, int status, String type, byte[] body) throws IOException {
        response.setStatus(status);
        response.setContentType(type);
        response.getOutputStream().write(body);
    }
}
