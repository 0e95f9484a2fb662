/** Making, editing, restocking and closing sales. */
@NullMarked
package dev.stampede.seckill.admin;

import org.jspecify.annotations.NullMarked;
