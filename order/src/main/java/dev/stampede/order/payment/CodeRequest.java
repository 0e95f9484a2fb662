package dev.stampede.order.payment;

import dev.stampede.order.provider.PaymentMethod;
import org.jspecify.annotations.Nullable;

/**
 * The kind of payment code that a buyer asks for. A trade at the provider serves one kind only.
 *
 * @param buyerAddress the buyer's IP address, for H5 only: the provider opens an H5 link for no other address
 */
record CodeRequest(PaymentMethod method, @Nullable String buyerAddress) {}
