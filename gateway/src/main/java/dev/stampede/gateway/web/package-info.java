/** The storefront and the admin pages. */
@NullMarked
package dev.stampede.gateway.web;

import org.jspecify.annotations.NullMarked;
