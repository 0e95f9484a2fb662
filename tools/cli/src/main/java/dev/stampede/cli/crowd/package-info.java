/**
 * What each buyer does, and when. {@link Crowd} sends plain purchases, tens of thousands a second on one thread. In a
 * {@link ScriptedCrowd} each buyer has a thread, and can do anything that a person can.
 */
@NullMarked
package dev.stampede.cli.crowd;

import org.jspecify.annotations.NullMarked;
