"""What fills the batches each frame: creatures and players, dropped items, loose blocks and sign text."""
