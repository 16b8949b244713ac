"""The five tabs of an open research."""
