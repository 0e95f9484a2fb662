/** The processes of the broker lab. They are real processes, so that one can be killed. */
@NullMarked
package dev.stampede.broker;

import org.jspecify.annotations.NullMarked;
