/** The payment sandbox: a local WeChat Pay v3 Native server that moves no money. */
@NullMarked
package dev.stampede.sandbox;

import org.jspecify.annotations.NullMarked;
