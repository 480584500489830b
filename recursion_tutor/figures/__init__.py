"""What every matplotlib picture shares: its look, its fonts, and how a notebook shows it."""
