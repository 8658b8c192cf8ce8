"""The best chance of reaching a goal, over all plans.

Rounds are independent, so only the money in hand matters, and a plan is a stake for each sum.
We improve those stakes, work out what they are worth, and repeat until none can be improved.
"""

from heapq import heapify, heappop, heappush

from gamemath._inputs import Number
from gamemath.distribution import Distribution
from gamemath.session._bets import Stake, for_one
from gamemath.session._play import game_of
from gamemath.session._walk import Budget, Game

_GAIN = 1 + 1e-12  # a smaller improvement is only rounding


def best_chance(
    bet: Distribution,
    bankroll: Number,
    goal: Number,
    *,
    limit: int | None = None,
    stake: Stake = None,
) -> float:
    """The highest chance of reaching the goal that any plan has, with whole stakes.

    In a game that keeps something, it is always below bankroll ÷ goal.

    >>> red = Distribution.from_weights({2: 18, 0: 19})
    >>> round(best_chance(red, bankroll=20, goal=100, limit=10), 6)
    0.159236
    """
    game = game_of(for_one(bet, stake)[0], bankroll, None, limit, goal)
    if not game.coins <= game.bankroll < game.goal or game.gains[-1] <= 0:
        return float(game.bankroll >= game.goal)
    budget = Budget("Lower the goal or the limit, or round the pays.", seconds=2)
    budget.spend(100 * game.goal)
    # worth[coins] is the chance of reaching the goal from there.
    worth = [0.0] * int(game.goal)
    stakes = dict.fromkeys(range(game.coins, int(game.goal)), 1)
    while _improve(game, worth, stakes, budget):
        for _ in range(3):  # this is far cheaper than solving, and often does as much
            _improve(game, worth, stakes, budget)
        worth = _worth_of(game, stakes, budget)
    return worth[game.bankroll]


def _improve(game: Game, worth: list[float], stakes: dict[int, int], budget: Budget) -> bool:
    """Give each sum of money the stake whose next round is worth most. Say if any has gained."""
    has_gained = False
    least_win = min(gain for gain in game.gains if gain > 0)
    mosts = {money: _largest_stake(game, money, least_win) for money in stakes}
    budget.spend(len(game.gains) * sum(50 + 3 * most for most in mosts.values()))
    for money, most in mosts.items():
        after = [0.0] * most  # what each stake is worth
        for gain, chance in zip(game.gains, game.chances, strict=True):
            then = _after_each_stake(worth, money, gain, most)
            after = [total + chance * value for total, value in zip(after, then, strict=True)]
        best = max(after)
        if best > _GAIN * worth[money]:
            worth[money] = best
            stakes[money] = after.index(best) + 1
            has_gained = True
    return has_gained


def _largest_stake(game: Game, money: int, least_win: int) -> int:
    enough = -((money - int(game.goal)) // least_win)  # a larger stake could only lose more
    return min(money // game.coins, enough, game.limit or enough)


def _after_each_stake(worth: list[float], money: int, gain: int, most: int) -> list[float]:
    """What the money is worth after this gain, at a stake of 1, 2, … `most`."""
    if not gain:
        return [worth[money]] * most
    within = worth[money::gain][1 : most + 1]
    return within + [1.0 if gain > 0 else 0.0] * (most - len(within))


def _worth_of(game: Game, stakes: dict[int, int], budget: Budget) -> list[float]:
    """Solve the equations worth[money] = Σ chance × worth[then], by elimination from below."""
    goal = int(game.goal)
    broke = -1
    # From each sum of money: the chance that each higher sum is the first to be reached.
    upward: dict[int, dict[int, float]] = {}
    for money, stake in stakes.items():
        row = {money: 0.0}
        for gain, chance in zip(game.gains, game.chances, strict=True):
            then = min(money + stake * gain, goal)
            then = then if then >= game.coins else broke
            row[then] = row.get(then, 0) + chance
        lower = [then for then in row if broke < then < money]
        heapify(lower)
        while lower:
            through = heappop(lower)
            chance = row.pop(through)
            budget.spend(20 + 5 * len(upward[through]))
            for then, share in upward[through].items():
                if then not in row and broke < then < money:
                    heappush(lower, then)
                row[then] = row.get(then, 0) + chance * share
        del row[money]  # coming back to the same sum only starts afresh
        leaves = sum(row.values())
        upward[money] = {then: chance / leaves for then, chance in row.items()}

    worth = [0.0] * goal + [1.0]
    for money in reversed(stakes):
        onward = upward[money].items()
        worth[money] = sum(chance * worth[then] for then, chance in onward if then != broke)
    return worth[:goal]
