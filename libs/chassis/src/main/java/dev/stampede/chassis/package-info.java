/** What every service behind the gateway shares: access rules, errors, lists and calls to the others. */
@NullMarked
package dev.stampede.chassis;

import org.jspecify.annotations.NullMarked;
