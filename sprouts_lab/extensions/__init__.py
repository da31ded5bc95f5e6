"""What plugins can add, and the registry that finds them."""
