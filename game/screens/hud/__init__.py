"""The heads-up display (HUD): everything that is drawn over the world during play.

`layers` draws the parts in order: `status_bars`, `debug_overlay` or `hint_card`, `chat`, and then
`mod_overlay` in the places that `layout` finds. `player_list` and `session_status` go over those.

`instruments` draws what a map, a compass, a spyglass and a glider add, and `ghost_card` the controls of a
paste. `chat_input` is the line in which chat is typed. `switched_off` names the systems that are off.
"""
