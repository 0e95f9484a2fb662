/** What all of WeChat Pay's calls share: signatures, encryption, JSON and errors. */
@NullMarked
package dev.stampede.sandbox.protocol;

import org.jspecify.annotations.NullMarked;
