/** Sales as shoppers see them. */
@NullMarked
package dev.stampede.seckill.listing;

import org.jspecify.annotations.NullMarked;
