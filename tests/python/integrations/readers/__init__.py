"""sinkwatch reads links, commands and SQL as curl, Bash and the databases do."""
