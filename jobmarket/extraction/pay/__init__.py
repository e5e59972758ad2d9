"""What a posting pays, from the employer's fields or from its prose."""

from jobmarket.extraction.pay.model import Pay, Period
from jobmarket.extraction.pay.reader import looks_like_pay, read_pay

__all__ = ["Pay", "Period", "looks_like_pay", "read_pay"]
