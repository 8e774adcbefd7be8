"""The pages. They work without JavaScript, and no GET changes anything."""

from fastapi import APIRouter

from app.web import home, mailbox, new_game, sign_in, table

router = APIRouter()
for part in (home, sign_in, new_game, table, mailbox):
    router.include_router(part.router)
