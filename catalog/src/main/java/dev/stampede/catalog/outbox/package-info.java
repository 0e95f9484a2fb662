/** Tells order of a product's new stock, and seckill of its new name. */
@NullMarked
package dev.stampede.catalog.outbox;

import org.jspecify.annotations.NullMarked;
