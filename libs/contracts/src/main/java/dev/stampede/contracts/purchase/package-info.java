/** What the gateway and seckill say to each other about purchases. */
@NullMarked
package dev.stampede.contracts.purchase;

import org.jspecify.annotations.NullMarked;
