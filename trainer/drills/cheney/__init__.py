"""The five-card trick's drills, and the slips and skills that they name."""
