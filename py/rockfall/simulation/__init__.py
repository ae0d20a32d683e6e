"""Dropping rocks: the plain simulator in `chamber`, and the fast one in `fast`."""
