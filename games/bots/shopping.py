"""When a bonus is worth buying."""

from games.bots.ground import FAR
from games.bots.memory import Memory
from games.bots.position import Position, is_held
from games.engine import BuyBonus, View
from games.engine.hexes import distance
from games.engine.legality import bonus_refusal
from games.engine.rules import NINJA_RANGE, SIGHT_RANGE

# When a raid is this near its end, there is no reason to save command points.
LAST_STRETCH = 16
# Within this distance of a flag, an enemy counts as a threat and a defender counts as a guard.
NEAR_THE_FLAG = 16
# Nobody saves for a bonus that costs more than this, since the match would be over first.
MOST_SAVED = 4


def offer(view: View, bonus: str, reserve: int = 0) -> BuyBonus | None:
    """The purchase, if it is legal and leaves `reserve` command points. A free bonus ignores the reserve."""
    cost = view.rules.costs[bonus]
    if (cost and view.command_points[view.you] - cost < reserve) or bonus_refusal(view, bonus):
        return None
    return BuyBonus(bonus)


def dice_bonus(view: View, reserve: int, long_shot: bool = False) -> BuyBonus | None:
    """Each adds a point on average. Lucky Luke makes a double likelier, and Rapid Runner a nine or more."""
    liked = ("rapid_runner", "lucky_luke") if long_shot else ("lucky_luke", "rapid_runner")
    first, second = sorted(liked, key=view.rules.costs.__getitem__)
    return offer(view, first, reserve) or offer(view, second, reserve)


def before_moving(position: Position, memory: Memory) -> BuyBonus | None:
    """Brings back a child who is needed now."""
    view, ground = position.view, position.ground
    if any(child.spent for child in view.team):
        return None
    raider, thief = position.raider(), memory.thief
    for child in filter(is_held, position.team):
        could_tag = thief and ground.range_of(position.me, position.cells[child.id]).get(thief.cell, FAR) <= view.points
        if (child is raider or could_tag) and (purchase := offer(view, "second_wind")):
            return purchase
    # Those rescued come back beside the zone, which a thief has yet to leave or a raider to enter.
    to_my_flag = ground.to_flag[position.foe]
    threatened = any(to_my_flag[guess.cell] <= NEAR_THE_FLAG for guess in memory.enemies.values())
    guards = sum(to_my_flag[position.cells[child.id]] <= NEAR_THE_FLAG for child in position.team)
    return offer(view, "rescue") if (threatened and guards < 2) or len(position.team) < 2 else None


def look_for_thief(position: Position, memory: Memory) -> BuyBonus | None:
    """Eagle Eye, when an unseen thief could be in one of the bushes within reach."""
    thief, ground = memory.thief, position.ground
    if thief is None or thief.trust == 1 or not (purchase := offer(position.view, "eagle_eye")):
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
        if NINJA_RANGE < gap <= SIGHT_RANGE and (purchase := offer(view, "ninja_master")):
            return purchase
    to_go = position.to_go(thief) if thief else FAR
    needs = (view.rules.costs[bonus] for bonus in ("second_wind", "eagle_eye"))
    reserve = max((cost for cost in needs if cost <= MOST_SAVED and to_go > LAST_STRETCH), default=0)
    return dice_bonus(view, reserve, long_shot=9 <= to_go <= 13)
