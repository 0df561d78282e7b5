"""Every write. A service checks, writes in one transaction, and pushes after the commit."""
