/** Reading a request: who sent it, and its body. */
@NullMarked
package dev.stampede.gateway.request;

import org.jspecify.annotations.NullMarked;
