"""Polynomials packed into integers, so that Python multiplies them in one step."""


def unpack(packed: int, width: int, terms: int) -> list[int]:
    """The coefficients of a polynomial that is kept in one integer, `width` bytes each, lowest power first."""
    data, read = packed.to_bytes(width * terms), int.from_bytes
    return [read(data[end - width : end]) for end in range(len(data), 0, -width)]
