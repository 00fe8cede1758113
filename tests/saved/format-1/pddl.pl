% An rrl model. An action is worth the sum of the rules below, and the best one is played.
% value(Id, Scope, Weight) adds its weight once for each binding of Scope that makes its body true.
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.

rrl_format(1).
rrl_domain('domain.pddl', [max_steps = 1000]).
rrl_trained([
    learner = policy,
    update = search,
    seed = 0,
    check_episodes = 2,
    check_steps = 20,
    episodes = 8,
    samples = 20334,
    problems = 7,
    explored = 6,
    solved = 7
]).

value(1, drive(_, B),  0.7076) :- at(X, B), \+ goal_at(X, B).
value(2, drive(_, B),  0.3654) :-
    \+ (at(X, B), \+ goal_at(X, B)),
    goal_at(Y, B), \+ at(Y, _).
value(3, drive(_, B),  0.0000) :-
    \+ (at(X, B), \+ goal_at(X, B)),
    \+ (goal_at(Y, B), \+ at(Y, _)).
value(4, collect(A, B),  0.0000) :- goal_at(A, B).
value(5, collect(A, B),  1.0000) :- \+ goal_at(A, B).
value(6, open_gate(O),  1.0000) :- goal_at(_, O).
value(7, open_gate(O),  0.0000) :- \+ goal_at(_, O).
value(8, leave(A, B),  1.0000) :- goal_at(A, B).
value(9, leave(A, B),  0.0000) :- \+ goal_at(A, B).

:- if(true).
:- style_check(-singleton).
:- endif.

% The world that this model plays in. Plain swipl skips this part.
:- if(false).
pddl_domain(post).
pddl_type(letter, letter, [letter, object]).
pddl_type(object, object, [object]).
pddl_type(place, place, [place, object]).
pddl_constant(depot, place).
pddl_predicate(at, at, [letter, place]).
pddl_predicate(carried, carried, [letter]).
pddl_predicate(open, open, [place]).
pddl_predicate('van-at', van_at, [place]).
pddl_action(drive, drive).
pddl_action(collect, collect).
pddl_action('open-gate', open_gate).
pddl_action(leave, leave).
fluent(at/2).
fluent(goal_at/2).
fluent(unwanted_at/2).
fluent(carried/1).
fluent(goal_carried/1).
fluent(unwanted_carried/1).
fluent(open/1).
fluent(goal_open/1).
fluent(unwanted_open/1).
fluent(van_at/1).
fluent(goal_van_at/1).
fluent(unwanted_van_at/1).
fluent(letter/1).
fluent(place/1).
action(drive(From, To)) :-
    van_at(From),
    place(To),
    From\==To.
step(drive(From, To), [van_at(To)], [van_at(From)], -1).
action(collect(L, P)) :-
    van_at(P),
    at(L, P).
step(collect(L, P), [carried(L)], [at(L, P)], -1).
action(open_gate(P)) :-
    van_at(P),
    \+ open(P).
step(open_gate(P), [open(P)], [], -1).
action(leave(L, P)) :-
    van_at(P),
    open(P),
    carried(L).
step(leave(L, P), [at(L, P)], [carried(L)], -1).
done :-
    \+ ( goal_at(X1, X2),
         \+ at(X1, X2)
       ),
    \+ ( unwanted_at(X1, X2),
         at(X1, X2)
       ),
    \+ ( goal_carried(X1),
         \+ carried(X1)
       ),
    \+ ( unwanted_carried(X1),
         carried(X1)
       ),
    \+ ( goal_open(X1),
         \+ open(X1)
       ),
    \+ ( unwanted_open(X1),
         open(X1)
       ),
    \+ ( goal_van_at(X1),
         \+ van_at(X1)
       ),
    \+ ( unwanted_van_at(X1),
         van_at(X1)
       ).
start([at(letter1, depot), at(letter2, depot), at(letter3, house2), goal_at(letter1, house2), goal_at(letter2, house2), goal_at(letter3, house1), letter(letter1), letter(letter2), letter(letter3), place(depot), place(house1), place(house2), van_at(depot)]).
type(at(letter, place)).
type(goal_at(letter, place)).
type(unwanted_at(letter, place)).
type(carried(letter)).
type(goal_carried(letter)).
type(unwanted_carried(letter)).
type(open(place)).
type(goal_open(place)).
type(unwanted_open(place)).
type(van_at(place)).
type(goal_van_at(place)).
type(unwanted_van_at(place)).
type(letter(letter)).
type(place(place)).
type(drive(place, place)).
type(collect(letter, place)).
type(open_gate(place)).
type(leave(letter, place)).
:- endif.

% Lets plain swipl answer q(Action, Value) and best(Action), given the output of
% `rrl facts`. rrl skips this part.
:- if(true).
:- dynamic at/2, carried/1, collect/2, drive/2, goal_at/2, goal_carried/1, goal_open/1,
    goal_van_at/1, leave/2, letter/1, open/1, open_gate/1, place/1, unwanted_at/2,
    unwanted_carried/1, unwanted_open/1, unwanted_van_at/1, van_at/1.
:- if(prolog_load_context(module, rrl_after)).
after(Goal) :-
    Goal.
:- else.
:- dynamic action/1, move_fact/2, after_fact/2.

q(Action, Value) :-
    action(Action),
    findall(Module:Fact, rrl_supposed(Action, Module, Fact), Facts),
    abolish_all_tables,
    setup_call_cleanup(maplist(assertz, Facts, References),
                       rrl_total(Action, Total),
                       maplist(erase, References)),
    Value is Total / 10000.0.

best(Action) :-
    findall(Value-Candidate, q(Candidate, Value), Pairs),
    sort(1, @>=, Pairs, [_-Action|_]).

after(Goal) :-
    rrl_after:Goal.

rrl_supposed(Action, Module, Fact) :-
    lists:member(Module, [user, rrl_after]),
    move_fact(Action, Fact).
rrl_supposed(Action, rrl_after, Fact) :-
    after_fact(Action, Fact).

rrl_total(Action, Total) :-
    \+ ( current_predicate(forbid/1), forbid(Action) ),
    aggregate_all(sum(Units), rrl_units(Units), Total).

rrl_units(Units) :-
    clause(value(_, Scope, Value), Body),
    distinct(Scope, Scope),
    once(Body),
    Units is floor(Value*10000 + 0.500001).

% A second copy of this file is the world after the move.
rrl_load_again :-
    source_file(rrl_end, File),
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]),
                       load_files(rrl_after:rrl_after, [stream(In)]),
                       system:close(In)).

:- initialization(rrl_load_again).
:- endif.
:- endif.

rrl_end.
