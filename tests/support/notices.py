from games.notices.dispatch import dispatch_notices


def drain(sender):
    """Dispatches and sends until nothing is due or on its way. Returns zero if there was nothing to do."""
    return sum(iter(lambda: sum(iter(dispatch_notices, 0)) + sender.step(), 0))
