package dev.stampede.chassis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher.pathPattern;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.metrics.Meters;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.stream.Stream;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationConverter;
import org.springframework.security.oauth2.server.resource.authentication.JwtGrantedAuthoritiesConverter;
import org.springframework.security.oauth2.server.resource.web.DefaultBearerTokenResolver;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.security.web.util.matcher.OrRequestMatcher;

/** Spring Security's rules for who may call what. Each service applies them, even to a call that skips the gateway. */
@Configuration(proxyBeanMethods = false)
class AccessRules {

    @Bean
    SecurityFilterChain securityFilterChain(
            HttpSecurity http, PublicRoutes publicRoutes, ServiceCredential credential) {
        var alwaysPublic = Stream.of(pathPattern("/actuator/**"), pathPattern("/v3/api-docs"), pathPattern("/error"));
        var needsNoToken = new OrRequestMatcher(
                Stream.concat(publicRoutes.matchers(), alwaysPublic).toList());
        var bearer = new DefaultBearerTokenResolver();
        return http.csrf(AbstractHttpConfigurer::disable) // CSRF needs cookies, and the shop has none.
                .logout(AbstractHttpConfigurer::disable)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .authorizeHttpRequests(requests -> requests.requestMatchers(needsNoToken)
                        .permitAll()
                        .requestMatchers("/internal/**")
                        .access((_, call) -> new AuthorizationDecision(
                                credential.matches(call.getRequest().getHeader(ServiceCredential.HEADER))))
                        .requestMatchers("/api/admin/**")
                        .hasRole(AccessTokens.ADMIN_ROLE)
                        .anyRequest()
                        .authenticated())
                .oauth2ResourceServer(server -> server
                        // Public routes ignore the token, so that a caller whose token has expired can refresh it.
                        .bearerTokenResolver(request -> needsNoToken.matches(request) ? null : bearer.resolve(request))
                        .jwt(jwt -> jwt.jwtAuthenticationConverter(rolesFromClaim()))
                        .authenticationEntryPoint((_, response, cause) -> unauthenticated(response, cause))
                        .accessDeniedHandler((_, response, _) -> send(response, ErrorCode.FORBIDDEN.problem())))
                .build();
    }

    @Bean
    RequestRejectedHandler requestRejectedHandler() {
        return (_, response, cause) -> send(response, Problem.ofFramework(400, String.valueOf(cause.getMessage())));
    }

    private static JwtAuthenticationConverter rolesFromClaim() {
        var roles = new JwtGrantedAuthoritiesConverter();
        roles.setAuthoritiesClaimName(AccessTokens.ROLES_CLAIM);
        roles.setAuthorityPrefix("ROLE_");
        var converter = new JwtAuthenticationConverter();
        converter.setJwtGrantedAuthoritiesConverter(roles);
        return converter;
    }

    private static void unauthenticated(HttpServletResponse response, AuthenticationException cause)
            throws IOException {
        response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        send(
                response,
                cause instanceof OAuth2AuthenticationException
                        ? AccessTokens.refused(cause)
                        : ErrorCode.UNAUTHENTICATED.problem());
    }

    private static void send(HttpServletResponse response, Problem problem) throws IOException {
        Meters.refusal(problem.code());
        response.setStatus(problem.status());
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.getOutputStream().write(Json.write(problem).getBytes(UTF_8));
    }
}
