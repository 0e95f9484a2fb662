/** What the shop needs from a payment provider. The package {@code wechat} implements it. */
@NullMarked
package dev.stampede.order.provider;

import org.jspecify.annotations.NullMarked;
