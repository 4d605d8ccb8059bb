"""The render passes, each of which draws one kind of thing.

`render_pass.py` says what a pass is, and `pipeline.py` lists the passes in the order in which they run.
"""
