"""The tricks: for each, a pure model of its moves, and a lesson template that is read from this folder."""
