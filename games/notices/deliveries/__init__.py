"""Push and webhooks.

`dispatch` gives each notice a delivery for every receiver, `timing` decides when it may go, `webpush` or `webhooks`
gives it its form, `sending` makes the call, and `outcomes` records the answer.
"""
