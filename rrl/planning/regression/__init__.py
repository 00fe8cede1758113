"""Learns a decision list: goal regression proposes its rules, and play chooses among them."""
