"""Results, and the kernel's proved facts, kept between runs in the user's folder."""
