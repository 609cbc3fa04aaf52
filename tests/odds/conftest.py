from support.odds_cache import cache, work  # noqa: F401
