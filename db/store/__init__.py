"""Connections, transactions and the threads that run them."""

from db.store.store import Store, StoreBusy, StoreUnavailable
from db.store.transaction import Tx

__all__ = ["Store", "StoreBusy", "StoreUnavailable", "Tx"]
