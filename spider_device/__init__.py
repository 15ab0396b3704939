"""Spider solitaire for a pocket. The public API is `spider_device.engine`."""

__version__ = "0.4.0"
