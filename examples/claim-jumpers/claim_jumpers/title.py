"""Claim Jumpers as the engine meets it."""

from claim_jumpers.judgement import Prospector
from claim_jumpers.rules import JumperRules
from claim_jumpers.scene import RingArtist
from claim_jumpers.schema import Content, Options
from startable.authoring import Artist, Judgement, Title


class ClaimJumpers(Title[Options, Content]):
    id = "jumpers"
    name = "Claim Jumpers"
    blurb = "Mine a ring of asteroids. The richest rock in reach may be a rival's secret claim."
    credit = "Claim Jumpers is startable's own example game."
    player_counts = range(2, 5)
    default_players = 2
    endings = ("mined",)
    options_type = Options
    content_type = Content

    def rules(self, players: int, options: Options, content: Content) -> JumperRules:
        return JumperRules(players, options, content)

    def judgement(self, rules: JumperRules) -> Judgement:
        return Prospector()

    def artist(self, rules: JumperRules) -> Artist:
        return RingArtist(rules.content)
