"""The card that stands in the sheet's place while the squad decides whether to take a Renegade victory."""

from markupsafe import Markup

from startable.games.masseffect.rules import missions
from startable.games.masseffect.rules.box import PLAY_ON, TAKE_VICTORY
from startable.games.masseffect.rules.missions import Objective
from startable.games.masseffect.scene import task_words
from startable.games.masseffect.scene.context import SceneContext
from startable.games.masseffect.scene.pages import route
from startable.kit.drawing import placement
from startable.kit.drawing import tags as h


def draw(ctx: SceneContext) -> str:
    def option(title: str, note: str, action: str) -> Markup:
        use = {"data-act": action} if ctx.legal else {"aria-disabled": "true"}
        return h.button(".option", use, type="button")[h.b[title], h.small[note]]

    def reward(victory: Objective) -> str:
        lasting = route.lasting_reward(ctx.box, ctx.mission, victory.role)
        return f"+{victory.readiness} War Readiness" + (lasting and f", and {lasting}")

    goals = {objective.role: objective for objective in ctx.mission.victories}
    renegade, paragon = goals[missions.RENEGADE], goals[missions.PARAGON]
    return h.section(".panel.console.decision", placement.pinned(), aria_label="Victory", tabindex="0")[
        h.h2["The Renegade objective is met"],
        option("Take the Renegade victory", f"{reward(renegade)}.", TAKE_VICTORY),
        option(
            "Play on for Paragon",
            f"{task_words.text(paragon)} Instead: {reward(paragon)}. If you fall short, the "
            "Renegade victory stands, but if Shepard is downed the mission is lost.",
            PLAY_ON,
        ),
    ]
