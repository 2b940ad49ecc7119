"""Follows calls through event loops, greenlets and pools.

`_hooks` gives each `follow_` function its library's module, once the program has imported that.
"""
