/** Five interview topics. Each class stands alone, and docs/build-your-own/topics.md has its task. */
@NullMarked
package topics;

import org.jspecify.annotations.NullMarked;
