from app.checks.kept import kept_games
from app.checks.running import run
from app.checks.subject import Subject
from app.game_kit import IllegalMove, ScorePart, _
from tests.checks.flaws import Pig, variant


def kept(folder, **members):
    return run(kept_games, Subject(variant(Pig, **members)(), kept=folder))


def test_new_wording_keeps_the_games(tmp_path):
    assert "is new" in kept(tmp_path).remark
    assert kept(tmp_path, describe=lambda *_all: _("So.")).remark.startswith("those in")


def test_a_new_fingerprint_fails(tmp_path):
    kept(tmp_path)
    assert "would freeze" in kept(tmp_path, fingerprint=lambda self, board: board.banked).remark


def test_a_new_score_fails(tmp_path):
    kept(tmp_path)
    assert "would freeze" in kept(tmp_path, score=lambda *_all: [ScorePart(_("All"), 1)]).remark


def test_a_stricter_rule_fails(tmp_path):
    def apply(self, board, move, step):
        raise IllegalMove(_("No."))

    kept(tmp_path)
    assert "is now refused: No." in kept(tmp_path, apply=apply).remark


def test_a_dropped_version_fails(tmp_path):
    kept(tmp_path)
    assert "pig-v1.jsonl is not installed" in kept(tmp_path, version=2).remark


def test_a_damaged_file_fails(tmp_path):
    (tmp_path / "pig-v1.jsonl").write_text("")
    assert "is not as this command wrote it" in kept(tmp_path).remark
