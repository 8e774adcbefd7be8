"""Alembic's entry point. `app.store.migrate` hands it a connection that is in a transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
