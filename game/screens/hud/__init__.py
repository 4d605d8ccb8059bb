"""The heads-up display (HUD): everything that is drawn over the world during play.

`layers` draws the parts in order: `status_bars`, `mod_overlay`, `debug_overlay` or `hint_card`, `player_list`
and `chat`. `notices` shows brief messages over any screen.
"""
