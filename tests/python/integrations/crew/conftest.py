from ..adapters.worker import worker

__all__ = ["worker"]
