"""A sentence or two on a scenario or a character, for where one is chosen. They are made from the content."""

from startable.games.aristeia.schema.arenas import Scenario
from startable.games.aristeia.schema.cast import Ability, Action, Character

_FAST, _SLOW, _TOUGH, _FRAGILE = 5, 3, 5, 2
_CLOSE, _FAR = 3, 7
_SITES = {"zone": "one zone", "ziggurat": "the three spaces of one ziggurat"}
_SITE_MOVES = {"after-points": "Another is picked after each score.", "always": "Another is picked every Round."}
_CONTESTS = {
    "none": "",
    "zones": "Claim zones, which stay yours after you walk on.",
    "ziggurats": "Claim any of six ziggurats, anew in every Round.",
    "flags": "Fetch the rival's flag, and carry it home.",
    "human-target": "Both teams want one counter: carry it and pass it to your home zone.",
    "trophies": "Each knock-out makes the hunter a richer prize.",
}
_TALENTS = {
    "heal": "heals",
    "cleanse": "removes States",
    "pull": "pulls",
    "guard": "takes hits for allies",
    "vault": "vaults over others",
    "attack": "can strike twice",
    "attack-another": "can hit two targets",
    "draw": "draws Tactics",
    "drag": "pulls",
    "teleport": "teleports",
    "place": "leaves tokens on the floor",
    "discard": "forces discards",
}


def of_scenario(scenario: Scenario) -> str:
    return f"{aim_of(scenario)} Play to a score of {scenario.goal}, or until Round {scenario.rounds} ends.".lstrip()


def aim_of(scenario: Scenario) -> str:
    if scenario.text:
        return scenario.text
    said = []
    if scenario.site == "zone" and scenario.site_moves == "never":
        said.append("Fight for the central zone.")
    elif scenario.site != "none":
        said += [f"Hold {_SITES[scenario.site]}.", _SITE_MOVES.get(scenario.site_moves, "")]
    if scenario.scorch != "never":
        said.append("Once used, a place never scores again.")
    if scenario.by_turn:
        said.append("Points come after every Turn, for the two who just acted.")
    said += [_knock_outs(scenario), _CONTESTS[scenario.contest]]
    return " ".join(filter(None, said))


def _knock_outs(scenario: Scenario) -> str:
    ways = {way for way, points in scenario.scoring.items() if points}
    if ways & {"frag-light", "frag-medium", "frag-heavy"}:
        return "Knock-outs score, by the victim's HP."
    if "frag" in ways:
        return "Every knock-out scores."
    return "A knock-out there scores too." if ways & {"frag-on-site", "frag-from-site"} else ""


def of_character(character: Character) -> str:
    if character.text:
        return character.text
    pace = "fast" if character.speed >= _FAST else "slow" if character.speed <= _SLOW else ""
    build = "tough" if character.hp >= _TOUGH else "fragile" if character.hp <= _FRAGILE else ""
    abilities: list[Ability] = [*character.actions.values(), *character.skills.values(), *character.switches.values()]
    abilities += [switch for action in character.actions.values() for switch in action.switches.values()]
    deeds = [_reach(action) for action in character.actions.values() if action.attack]
    deeds += [talent for ability in abilities for talent in _talents(ability)]
    sentences = (" and ".join(filter(None, (pace, build))), ", ".join(list(dict.fromkeys(deeds))[:3]))
    return " ".join(f"{words[0].upper()}{words[1:]}." for words in sentences if words) or "Has only the basic attack."


def _reach(attack: Action) -> str:
    farthest = attack.range[1]
    if farthest <= _CLOSE:
        return "fights hand to hand" if farthest <= 1 else "fights at close range"
    return "shoots from afar" if farthest >= _FAR else "shoots at middle range"


def _talents(ability: Ability) -> list[str]:
    found = []
    for effect in ability.effects:
        if effect.do == "impose" and effect.who != "self" and effect.state:
            found.append("slows enemies" if effect.state == "-speed" else f"leaves others {effect.state.title()}")
        elif effect.do in ("displace", "push") and effect.who != "self":
            found.append("pushes others about")
        elif effect.do in ("add", "remove-dice") and effect.who in ("allies", "enemies", "beside"):
            found.append("has an aura")
        elif effect.do in _TALENTS:
            found.append(_TALENTS[effect.do])
    return found
