"""Plain functions about blocks: `support_rules` says what holds a block up, and `trees` shapes trees."""
