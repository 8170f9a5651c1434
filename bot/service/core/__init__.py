"""One interaction: who asks, the service's parts, and the transaction that changes a channel."""
