"""Small things that know nothing of the puzzle: text, words, primes and sliced work."""
