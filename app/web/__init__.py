"""The pages. They work without JavaScript, and no GET changes anything."""

from fastapi import APIRouter

from app.web import home, mailbox, new_game, record, rules, sign_in, table

router = APIRouter()
for part in (home, sign_in, new_game, record, table, rules, mailbox):
    router.include_router(part.router)
