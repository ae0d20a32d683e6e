"""Prime factors, for shortening periods."""


def prime_factors(number: int) -> list[int]:
    """With repeats. Dividing a period by each in turn, where that works, leaves the least one."""
    factors = []
    prime = 2
    while prime * prime <= number:
        if number % prime:
            prime += 1
        else:
            factors.append(prime)
            number //= prime
    return [*factors, number] if number > 1 else factors
