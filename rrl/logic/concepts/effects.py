"""Concepts of what an action does: its reward, whether it ends the episode, and what it changes.

They look one step ahead, through the world's own step/4. If that draws random numbers, they use a
copy in which each draw gives its median, or several copies with evenly spaced quantiles.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from rrl.logic.concepts.definitions import DATE, GROWS, Definitions, Quantity, action_variables
from rrl.logic.concepts.features import ANY_ACTION
from rrl.logic.concepts.views import Catalog, View
from rrl.logic.swipl.prolog import atom, literal
from rrl.logic.swipl.templates import instantiate
from rrl.logic.swipl.theory import Theory

QUANTILES = 12
"""How many quantiles of a step's draws are averaged. It is exact for a coin or a die."""
EXTREMES = "[0.01, 0.99]"
"""The quantiles at which a step's draws are taken to be at their luckiest and unluckiest."""
FEW_REWARDS = 6
ENDINGS = {"lost": ("loses", "loses the episode"), "done": ("finishes", "finishes the episode")}


class Effects:
    def __init__(self, catalog: Catalog, definitions: Definitions) -> None:
        self._catalog, self._definitions = catalog, definitions
        self.is_known = catalog.has("step", 4) and "reads_action" not in catalog.traits["step", 4]
        """Whether a model can hold step/4, and call it."""
        self._draws = self.is_known and "draws" in catalog.traits["step", 4]
        self._luck = " with median luck" * self._draws
        self._endings = [name for name in ENDINGS if catalog.has(name, 0)]

    @cached_property
    def outcome(self) -> str:
        """The name of a predicate of (Action, Change, Reward), for the step's median outcome."""
        head = "name_(Action, Change, Reward)"
        name = "likely_outcome" if self._draws else "outcome"
        return self._definitions.helper(name, "effects:outcome", head=head, step=self._step("0.5"))

    def _step(self, luck: str) -> str:
        arguments = ["Action", "Added", "Delete", "Gain"]
        if not self._draws:
            return literal("step", arguments)
        self._definitions.copies(self._catalog.theory, "luck", [("step", 4)])
        return f"{self._definitions.copy_name('step', 'luck')}({', '.join([luck, *arguments])})"

    def _reward(self, luck: str) -> str:
        return self._step(luck).replace("Added, Delete", "_, _")

    def after(self, quantity: Quantity, number: str = "N") -> str:
        """A goal for the quantity once `Change` is made. Its copy must be asked for too."""
        arguments = ["Change", *quantity.arguments, *[number] * quantity.has_number]
        return f"{self._definitions.copy_name(quantity.name, 'after')}({', '.join(arguments)})"

    def view_after(self, view: View, goal: str) -> str:
        """One of the view's goals, as it would be once `Change` is made."""
        arguments = goal.removeprefix(f"{atom(view.kind[0])}(")
        return f"{self._copied(*view.kind)}(Change, {arguments}"

    def _copied(self, name: str, arity: int) -> str:
        self._definitions.copies(self._catalog.theory, "after", [(name, arity)])
        return self._definitions.copy_name(name, "after")

    def _define(self, draft: Quantity, template: str, **blanks: str) -> Quantity:
        return self._definitions.quantity(
            draft, f"effects:{template}", outcome=self.outcome, **blanks
        )

    def of_step(self) -> Iterator[Quantity]:
        """The reward, the endings, and what the next action can do."""
        if not self.is_known:
            return
        words = f"the action's reward{self._luck}"
        draft = self._of_reward("action_reward", words, 0.0)
        yield self._define(
            draft._replace(type="reward", role="operand"), "reward", step=self._reward("0.5")
        )
        for ending in self._endings:
            name, words = ENDINGS[ending]
            draft = _of_action(f"action_{name}", f"the action {words}{self._luck}")
            after = f"{self._copied(ending, 0)}(Change)"
            yield self._define(draft, "afterwards", action=ANY_ACTION, after=after)
        yield from self._expectations()
        yield self._idle()
        if self._catalog.has("action", 1):
            yield from self._of_next_step()

    def _of_reward(self, name: str, words: str, price: float) -> Quantity:
        """A reward that takes many values is often a sum over the world, which grows with it."""
        is_sum = len({move.reward for move in self._catalog.moves}) > FEW_REWARDS
        return _of_action(name, words, True, price=price, threshold_price=GROWS if is_sum else 0.1)

    def _idle(self) -> Quantity:
        facts = [literal(n, [f"X{i}" for i in range(a)]) for n, a in self._catalog.world.fluents]
        clauses = [instantiate("effects:holds", name="name_", fact=fact) for fact in facts]
        holds = self._definitions.add("in_state", "\n".join(clauses))
        draft = _of_action(
            "changes_nothing", f"the action changes nothing{self._luck}", price=0.1, is_kept=False
        )
        return self._define(draft, "idle", holds=holds)

    def _of_next_step(self) -> Iterator[Quantity]:
        action = self._copied("action", 1)
        words = f"the number of actions that are possible after this one{self._luck}"
        draft = _of_action(
            "next_actions", words, True, price=0.4, threshold_price=0.5, is_kept=False
        )
        yield self._define(draft, "next_actions", action=action)
        ongoing = ", ".join(f"\\+ {self._copied(e, 0)}(Change)" for e in self._endings) or "true"
        proviso = ", provided that there is one," * bool(self._endings)
        words = f"the best reward{self._luck} of the action after this one{proviso}"
        draft = self._of_reward("next_reward", words, 0.15)
        blanks = {"action": action, "step": self._copied("step", 4), "ongoing": ongoing}
        yield self._define(draft, "next_reward", **blanks)
        words = f"the reward{self._luck} of taking the same action again next"
        draft = self._of_reward("reward_if_repeated", words, 0.2)._replace(is_kept=False)
        yield self._define(draft, "repeated_reward", **blanks)

    @cached_property
    def _outcomes(self) -> str:
        """A goal for each Change and Reward of an Action, with its Probability; empty if sure."""
        helper, has_chance = self._definitions.helper, self._catalog.has("chance", 3)
        if not (self._draws or has_chance):
            return ""
        name, luck = self.outcome, ""
        if self._draws:
            head, luck = "name_(Luck, Action, Change, Reward)", "Luck, "
            blanks = {"head": head, "step": self._step("Luck")}
            name = helper("outcome_at_quantile", "effects:outcome", **blanks)
        if has_chance:
            head = f"name_({luck}Action, Change, Reward, Probability)"
            blanks = {
                "outcome": f"{name}({luck}Action, Step, Reward)",
                "chance": self._copied("chance", 3),
            }
            name = helper("chance_outcome", "effects:chance", head=head, **blanks)
        if self._draws:
            outcome = f"{name}(Luck, Action, Change, Reward{', Weight' * has_chance})"
            blanks = {
                "outcome": outcome,
                "count": str(QUANTILES),
                "weight": "Weight" if has_chance else "1",
            }
            head = "name_(Action, Change, Reward, Probability)"
            name = helper("possible_outcome", "effects:quantiles", head=head, **blanks)
        return f"{name}(Action, Change, Reward, Probability)"

    def _expected(self, draft: Quantity, value: str, goal: str) -> Quantity:
        outcomes = self._outcomes.replace("Reward", "Reward" if value == "Reward" else "_")
        outcomes = outcomes.replace("Change", "Change" if "Change" in goal else "_")
        return self._define(draft, "expected", outcomes=outcomes, value=value, goal=goal)

    def _expectations(self) -> Iterator[Quantity]:
        if self._draws:
            draft = self._of_reward("expected_reward", "the action's expected reward", 0.1)
            draft = draft._replace(is_kept=False)
            yield self._expected(draft, "Reward", "true")
            words = "the action's reward with the worst luck"
            draft = self._of_reward("worst_reward", words, 0.05)._replace(is_kept=False)
            yield self._define(draft, "worst", step=self._reward("Luck"), extremes=EXTREMES)
        for ending in self._endings if self._outcomes else ():
            name, words = ENDINGS[ending]
            draft = _of_action(
                f"chance_it_{name}",
                f"the chance that the action {words}",
                True,
                price=0.1,
                is_kept=False,
            )
            yield self._expected(draft, "1", f"once({self._copied(ending, 0)}(Change))")

    def of_changes(self, theory: Theory, quantities: Sequence[Quantity]) -> Iterator[Quantity]:
        """What an action does to each of the quantities, which `theory` defines."""
        if not self.is_known:
            return
        traits = theory.call("bias/copies", "predicate_traits")
        changing = {(name, arity) for name, arity, words in traits if "changes" in words}
        changed = [q for q in quantities if q.kind in changing and q.role not in ("", "mean")]
        changed = [q for q in changed if ANY_ACTION not in q.arguments and q.threshold_price < DATE]
        self._definitions.copies(theory, "after", [quantity.kind for quantity in changed])
        for quantity in changed:
            yield from self._changes_of(quantity)

    def _changes_of(self, quantity: Quantity) -> Iterator[Quantity]:
        is_local = quantity.arguments not in ((), (ANY_ACTION,))
        action = quantity.action if is_local else ANY_ACTION
        draft = quantity._replace(
            arguments=action_variables(action),
            price=quantity.price + 0.1,
            role="effect",
            is_kept=False,
        )
        if not quantity.has_number or quantity.role == "operand":
            words = f"{quantity.words}{',' * ('such that' in quantity.words)} after the action"
            role = "resource" if quantity.has_number and not is_local else "effect"
            later = draft._replace(name=f"next_{quantity.name}", words=words, role=role)
            yield self._define(later, "afterwards", action=action, after=self.after(quantity))
        if quantity.has_number:
            words = f"the rise over this step{self._luck} in {quantity.words}"
            change = draft._replace(
                name=f"change_in_{quantity.name}",
                words=words,
                threshold_price=0.1,
                is_kept=quantity.is_kept,
            )
            blanks = {"before": quantity.goal("Before"), "after": self.after(quantity, "After")}
            yield self._define(change, "change", action=action, **blanks)
        if quantity.role == "operand" and not is_local and self._outcomes:
            words = f"the expected rise over this step in {quantity.words}"
            mean = draft._replace(
                name=f"expected_change_in_{quantity.name}",
                words=words,
                price=draft.price + 0.1,
                threshold_price=0.1,
            )
            goal = f"{quantity.goal('Before')}, {self.after(quantity, 'After')}"
            yield self._expected(mean, "(After - Before)", goal)


def _of_action(
    name: str,
    words: str,
    has_number: bool = False,
    *,
    price: float = 0.0,
    threshold_price: float = 0.1,
    type: str = "",
    role: str = "",
    is_kept: bool = True,
) -> Quantity:
    return Quantity(
        ANY_ACTION,
        name,
        (ANY_ACTION,),
        words,
        has_number,
        price,
        threshold_price,
        type,
        role,
        is_kept,
    )
