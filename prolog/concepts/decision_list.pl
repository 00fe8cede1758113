% What the rules of a decision list mean. Each proposes at most one action, and a model's value/3
% gives each rule more weight than all the later ones together. csrc/bitsets/list.c is its twin.
% The blank `allowed_` is filled with action(Action), and a test of any bans.

%% do
% strategy(Rule, do(Action)) proposes the first such action that the world allows.
proposed_by(Rule) :-
    strategy_proposal(Rule, Action),
    strategy_taken(Action).

:- table strategy_proposal/2, strategy_actions/1.

strategy_actions(Actions) :-
    findall(Action, (allowed_), Actions).

strategy_proposal(Rule, Action) :-
    strategy_actions(Actions),
    once((member(Action, Actions), strategy(Rule, do(Action)))).

%% prefer
% strategy(Rule, do(Action, most(Count))) proposes the first of those with the greatest count, and
% likewise with fewest(Count).
strategy_proposal(Rule, Action) :-
    strategy_actions(Actions),
    findall(Rank-Candidate,
            ( member(Candidate, Actions),
              once(strategy(Rule, do(Candidate, Preference))),
              ( Preference = most(Count) -> Rank is 0-Count ; Preference = fewest(Rank) )
            ),
            Ranked),
    keysort(Ranked, [_-Action|_]).

%% approach
% strategy(Rule, approach(Target)) proposes the first move on a shortest route to the nearest such
% fact. Among equals, the standard order of the mover's position decides, and then that of the step.
strategy_proposal(Rule, Action) :-
    strategy_routes(Routes),
    once((member(route(_, From, Step, Target), Routes), strategy(Rule, approach(Target)))),
    strategy_actions(Actions),
    once((member(Action, Actions), strategy_move(Action, From, Step))).

:- table strategy_routes/1.

strategy_routes(Routes) :-
    findall(Route,
            ( strategy_position(From),
              findall(Step-Step, strategy_move(_, From, Step), Found),
              strategy_ring(Found, [From], 1, From, Route)
            ),
            Unsorted),
    msort(Unsorted, Routes).

% Breadth-first search. Found pairs each place at this distance with a first step that leads there.
strategy_ring(Found, Seen, Distance, From, Route) :-
    sort(Found, Sorted),
    sort(1, @<, Sorted, Distinct),
    findall(Place-Step, (member(Place-Step, Distinct), \+ ord_memberchk(Place, Seen)), Ring),
    Ring \== [],
    (   member(Place-Step, Ring),
        Route = route(Distance, From, Step, Place)
    ;   findall(Next-Step, (member(Place-Step, Ring), strategy_move(_, Place, Next)), Wider),
        pairs_keys(Ring, Places),
        ord_union(Seen, Places, Known),
        Further is Distance+1,
        strategy_ring(Wider, Known, Further, From, Route)
    ).
