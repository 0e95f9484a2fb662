/** How a background job of the gateway sends a report to a service. */
@NullMarked
package dev.stampede.gateway.report;

import org.jspecify.annotations.NullMarked;
