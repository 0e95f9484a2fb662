/** What every lab works with: throwaway servers, forced races, and a table of results. */
@NullMarked
package dev.stampede.labs.support;

import org.jspecify.annotations.NullMarked;
