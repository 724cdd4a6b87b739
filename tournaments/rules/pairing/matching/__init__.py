"""Perfect matchings in graphs where nearly everyone may meet nearly everyone. Nothing here knows about chess.

A general matching library lists every edge, and a scoregroup of 2,000 has two million. Here a set of vertices is one
integer and costs are stated between whole sets, so the work grows with the vertices instead.
"""
