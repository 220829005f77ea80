"""Runs other people's test suites on Debian's runtime and on oxobjc, and compares them."""
