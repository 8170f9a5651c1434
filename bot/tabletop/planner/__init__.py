"""Finding routes, laying out stands and making terrain. The referee checks and records what this proposes.

No replay runs it, so it may change freely.
"""
