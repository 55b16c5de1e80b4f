"""A tournament's stream: its events, the state that they fold to, and the step that moves it on.

Pure: `plan`, `events`, `matches`, `state`, `bracket`, `duplicate`, `table`, `draw`, `agenda`.
Services, all of which write through `flow`: `organising`, `entries`, `rounds`, `results`.
"""
