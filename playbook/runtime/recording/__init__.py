"""Recordings of a match: the truth, and what each player sensed, believed and decided. See docs/recording.md."""
