"""Lists that come a page at a time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar
from urllib.parse import quote

from fastapi import Depends, Query, Request
from pydantic import BaseModel, Field

from app.api.callers import TheSite

Item = TypeVar("Item")
After = Annotated[str, Query(description="Where the page starts. Take it from `next`.")]


class Page(BaseModel):
    next: str | None = Field(description="The address of the next page, or null after the last.")


@dataclass(frozen=True)
class Paging:
    request: Request
    base_url: str
    limit: int

    def next(self, found: Sequence[Item], after: Callable[[Item], object]) -> str | None:
        """The address of the next page, if more was found than fits on this one."""
        if len(found) <= self.limit:
            return None
        return self.address(after=after(found[self.limit - 1]))

    def address(self, **query: object) -> str:
        """This request's address with other parameters."""
        changed = self.request.url.include_query_params(**query).query
        return f"{self.base_url}{quote(self.request.scope['path'])}?{changed}"

    def cut(
        self, items: Iterable[Item], key: Callable[[Item], str], after: str
    ) -> tuple[list[Item], str | None]:
        """Sort a whole list, and return one page and its `next`. A removal shifts no page."""
        rest = sorted((each for each in items if key(each) > after), key=key)
        return rest[: self.limit], self.next(rest, key)


async def _paging(
    request: Request, site: TheSite, limit: Annotated[int, Query(ge=1, le=500)] = 100
) -> Paging:
    return Paging(request, site.links.base_url, limit)


ThePaging = Annotated[Paging, Depends(_paging)]
