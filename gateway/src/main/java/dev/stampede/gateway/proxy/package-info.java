/** Ordinary routes: Spring Cloud Gateway passes the request on to one instance of a service. */
@NullMarked
package dev.stampede.gateway.proxy;

import org.jspecify.annotations.NullMarked;
