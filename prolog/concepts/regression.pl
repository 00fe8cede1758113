% Concepts for the rules of a decision list; rrl/planning/regression fills them in.

%% shortage
head_ :-
    aggregate_all(count, fact_, Facts),
    aggregate_all(count, (goals_), Goals),
    Facts < Goals.

%% stages
% The thing can get from a place or a carrier to its goal in so many loadings and unloadings.
stages_(Thing, From, Count) :-
    stages_(Thing, To, Fewer),
    between(1, 16, Count),
    Count =:= Fewer+1,
    transfer_(Thing, From, To).

%% next
head_ :-
    goal_,
    position_,
    stages_(Thing, To, Left),
    transfer_(Thing, From, To),
    \+ (stages_(Thing, From, Count), Count =< Left).
