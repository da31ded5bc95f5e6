"""Pictures of boards: their geometry first, and then ways to show it."""
