"""When a bonus is worth buying."""

from collections.abc import Iterable

from games.bots.ground import FAR
from games.bots.memory import Memory
from games.bots.position import Position, is_held
from games.engine import BuyBonus, Event, Rules, View
from games.engine.bonuses import DICE_EFFECTS, LASTING_EFFECTS, Effect
from games.engine.flag_effects import receiver_in
from games.engine.hexes import distance
from games.engine.legality import bonus_refusal

# When a raid is this near its end, there is no reason to save command points.
LAST_STRETCH = 16
# Within this distance of a flag, an enemy counts as a threat and a defender counts as a guard.
NEAR_THE_FLAG = 16
# Nobody saves for a bonus that costs more than this, since the match would be over first.
MOST_SAVED = 4
SAVED_FOR: tuple[Effect, ...] = ("recover", "bush_sight", "reveal_thief")


def offer(view: View, effect: Effect, reserve: int = 0) -> BuyBonus | None:
    """The cheapest way to buy an effect, if it is legal and leaves `reserve` command points. A free one always does."""
    if effect in LASTING_EFFECTS and view.has(view.you, effect):
        return None
    return _first_legal(view, view.rules.offers(effect), reserve)


def _first_legal(view: View, bonuses: Iterable[str], reserve: int = 0) -> BuyBonus | None:
    for bonus in bonuses:
        cost = view.rules.costs[bonus]
        if not bonus_refusal(view, bonus) and not (cost and view.command_points[view.you] - cost < reserve):
            return BuyBonus(bonus)
    return None


def dice_bonus(view: View, reserve: int, long_shot: bool = False) -> BuyBonus | None:
    """Each effect adds a point on average. No ones make a double likelier, and the extra point a nine or more."""
    liked: list[Effect] = ["extra_point", "no_ones"] if long_shot else ["no_ones", "extra_point"]
    first, second = sorted(liked, key=view.rules.cost_of)
    return offer(view, first, reserve) or offer(view, second, reserve)


def is_for_next_turn(event: Event, rules: Rules) -> bool:
    """Whether the event is a purchase that cannot help in this turn, which a player makes once its walks are over."""
    return event["type"] == "bonus" and rules.bonuses[event["bonus"]].effects.keys() <= {"stealth", *DICE_EFFECTS}


def before_moving(position: Position, memory: Memory) -> BuyBonus | None:
    """Passes the flag forwards, or brings back a child who is needed now."""
    view, ground = position.view, position.ground
    if purchase := pass_forwards(position):
        return purchase
    if any(child.spent for child in view.team):
        return None
    raider, thief = position.raider(), memory.thief
    for child in filter(is_held, position.team):
        could_tag = thief and ground.range_of(position.me, position.cells[child.id]).get(thief.cell, FAR) <= view.points
        if (child is raider or could_tag) and (purchase := offer(view, "recover")):
            return purchase
    # Children come back beside the zone, which a thief has yet to leave or a raider to enter.
    to_my_flag = ground.to_flag[position.foe]
    threatened = any(to_my_flag[guess.cell] <= NEAR_THE_FLAG for guess in memory.enemies.values())
    guards = sum(to_my_flag[position.cells[child.id]] <= NEAR_THE_FLAG for child in position.team)
    return offer(view, "bring_back") if (threatened and guards < 2) or len(position.team) < 2 else None


def pass_forwards(position: Position) -> BuyBonus | None:
    """Hands the flag to a team-mate if that saves more steps than the price would buy."""
    view, thief, to_camp = position.view, position.thief, position.ground.to_camp[position.me]
    for bonus in view.rules.offers("hand_over") if thief else ():
        mate = receiver_in(view.team, view.rules.bonuses[bonus].effects["hand_over"])
        saved = to_camp[position.cells[thief.id]] - to_camp[position.cells[mate.id]] if thief and mate else 0
        if saved > view.rules.costs[bonus] + 1 and not bonus_refusal(view, bonus):
            return BuyBonus(bonus)
    return None


def look_for_thief(position: Position, memory: Memory) -> BuyBonus | None:
    """When an unseen thief seems to be within reach, has him revealed, or buys sight into the bushes around him."""
    thief, ground = memory.thief, position.ground
    if thief is None or thief.trust == 1:
        return None
    is_near = any(position.may_reach(child, thief.cell) for child in position.movers)
    if is_near and (purchase := offer(position.view, "reveal_thief")):
        return purchase
    if not (purchase := offer(position.view, "bush_sight")):
        return None
    near = ground.hexes[thief.cell]
    reached = {cell for child in position.movers for cell in position.walks(child).costs}
    return purchase if sum(distance(ground.hexes[cell], near) <= 3 for cell in reached & ground.bushes) > 1 else None


def after_moving(position: Position, memory: Memory) -> BuyBonus | None:
    """Chooses a bonus that will help in the next turn."""
    view, thief, ground = position.view, position.thief, position.ground
    if (
        thief
        and thief.at
        and position.cells[thief.id] not in ground.bushes
        and not view.field.in_zone(position.foe, thief.at)
    ):
        gap = min((distance(thief.at, ground.hexes[guess.cell]) for guess in memory.enemies.values()), default=FAR)
        rules = view.rules
        is_exposed = gap <= (rules.strength(view.bonuses[view.you], "stealth") or rules.sight)
        hiding = [bonus for bonus in rules.offers("stealth") if rules.bonuses[bonus].effects["stealth"] < gap]
        if is_exposed and (purchase := _first_legal(view, hiding)):
            return purchase
    to_go = position.to_go(thief) if thief else FAR
    needs = map(view.rules.cost_of, SAVED_FOR)
    reserve = max((int(cost) for cost in needs if cost <= MOST_SAVED and to_go > LAST_STRETCH), default=0)
    return dice_bonus(view, reserve, long_shot=9 <= to_go <= 13)
