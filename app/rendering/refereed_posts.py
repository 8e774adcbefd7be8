"""The forum posts of a refereed game: one for each question, in the place of one for each turn."""

from app.engine.phrase import _
from app.games.refereed.view import DrawView, RefereedView, RoundView
from app.rendering.markup import ForumPost, bullets, heading, link, paragraph, post
from app.rendering.posts import GamePosts
from app.service.refusals import NotFound
from app.service.site import Site
from app.service.table.looking import look, require_started
from app.service.visitors import SPECTATOR


def posts_of(site: Site, game_id: str) -> GamePosts:
    """The posts of a game of any kind."""
    seen = look(site, game_id, SPECTATOR)
    return (RefereedPosts if seen.seat_view.rules.is_refereed else GamePosts)(site, game_id, seen)


class RefereedPosts(GamePosts):
    @property
    def _view(self) -> RefereedView:
        view: RefereedView = self._seen.seat_view.view
        return view

    @property
    def turns_played(self) -> int:
        return len(self._view.rounds)

    def opening(self) -> ForumPost:
        if not (own := self._view.rules_text):
            return super().opening()
        title = heading(self._say(_("The game master’s rules")))
        return post(super().opening(), title, _paragraphs(own))

    def table(self, number: int) -> ForumPost:
        """The post about that question, counted from 1, with what has come of it so far."""
        require_started(self._seen)
        if not 1 <= number <= self.turns_played:
            raise NotFound(_("That question has not been asked."))
        round, say = self._view.rounds[number - 1], self._say
        draws = [
            each for each in self._view.draws if max(each.round, 1) == number and not each.seat
        ]
        return post(
            heading(f"{self._game.title}: {say(_('Question {number}', number=number))}"),
            _paragraphs(round.question),
            bullets([self._draw(each) for each in draws]),
            self._outcome(round) if round.is_closed else self._until(),
            link(say(_("Follow the game")), self._address),
        )

    def _until(self) -> ForumPost:
        if due := self._seen.turn_due:
            due_text = self._voice.moment(due)
            return paragraph(self._say(_("You can answer until {due}.", due=due_text)))
        return paragraph()

    def _outcome(self, round: RoundView) -> ForumPost:
        names, say, lines = self._seen.names, self._say, []
        for seat, name in names.items():
            points = f" ({round.points[seat]:+d})".replace("+0", "0") if round.points else ""
            answer = round.answers.get(seat, say(_("For the game master alone")))
            lines.append(f"{name}{points}: {answer or say(_('No answer'))}")
        so_far = [each.points for each in self._view.rounds[: round.number] if each.points]
        totals = {seat: sum(points[seat] for points in so_far) for seat in names}
        best_first = sorted(totals, key=lambda seat: -totals[seat])
        scores = " · ".join(f"{names[seat]} {totals[seat]}" for seat in best_first)
        return post(
            heading(say(_("The answers"))),
            bullets(lines),
            _paragraphs(round.comment or ""),
            paragraph(f"{say(_('Scores'))}: {scores}") if round.points else paragraph(),
        )

    def _draw(self, draw: DrawView) -> str:
        what = " · ".join(filter(None, [draw.dice or self._say(_("A shuffled list")), draw.reason]))
        total = f" → {draw.total}" if draw.faces and draw.faces != (draw.total,) else ""
        return f"{what}: {' · '.join(draw.items or map(str, draw.faces))}{total}"


def _paragraphs(text: str) -> ForumPost:
    return post(*(paragraph(*part.splitlines()) for part in text.split("\n\n")))
