% An rrl model. An action is worth the sum of the rules below, and the best one is played.
% value(Id, Scope, Weight) adds its weight once for each binding of Scope that makes its body true.
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.
:- if(true).
:- style_check(-singleton), style_check(-no_effect).
:- endif.

rrl_format(2).
rrl_domain(tetris, [width = 5, height = 6]).
rrl_trained([
    learner = forest,
    update = risk,
    seed = 0,
    states = 200,
    episodes = 4,
    samples = 9610
]).

value( 1, true,  0.1263).
value( 2, true, V) :- after(row_transitions(N)), V is -0.0005 * N.
value( 3, true, V) :- after(column_transitions(N)), V is 0.0044 * N.
value( 4, true, V) :- after(num_holes(N)), V is -0.0023 * N.
value( 5, true, V) :- after(capped_wells(N)), V is -0.0122 * N.
value( 6, true, V) :- after(hole_depth(N)), V is -0.0028 * N.
value( 7, true, V) :- after(rows_with_holes(N)), V is -0.0299 * N.
value( 8, true, V) :- after(roofed_rows(N)), V is -0.0261 * N.
value( 9, true, V) :- after(mean_headroom(N)), V is 0.0601 * N.
value(10, true, V) :- after(bumpiness(N)), V is -0.0020 * N.
value(11, true, V) :- after(second_well(N)), V is -0.0081 * N.
value(12, (column(C), direction(D)),  0.0374) :- neighbour(C, D, X), after(headroom(X, N)), N >= 2.
value(13, (column(C), direction(_)), -0.0265) :- after(wid_canyon(C, N)), N >= 1.
value(14, (column(C), direction(D)),  0.0165) :- neighbour(C, D, X), after(headroom(X, N)), N >= 3.
value(15, (column(C), direction(D)),  0.0344) :-
    \+ (neighbour(C, D, X), after(headroom(X, N)), N >= 2),
    neighbour(C, D, Y), after(rise(Y, D, M)), M >= -2.
value(16, true, -0.0661) :- after(rows_with_holes(N)), N >= 3.
value(17, (column(C), direction(D)), -0.0117) :-
    neighbour(C, D, X), after(headroom(X, N)), N >= 3,
    neighbour(C, D, Y), after(lesser_rise(Y, M)), M >= 0.

direction(left).
direction(right).

neighbour(Column, left, Next) :-
    column(Column),
    Next is Column-1,
    column(Next).
neighbour(Column, right, Next) :-
    column(Column),
    Next is Column+1,
    column(Next).

rise(Column, left, Rows) :-
    left_rise(Column, Rows).
rise(Column, right, Rows) :-
    right_rise(Column, Rows).

says(mean_headroom(N), ["the mean column has", N, "free row(s)"]).
says(row_transitions(N), ["the rows change between full and empty", N, "time(s)"]).
says(column_transitions(N), ["the columns change between full and empty", N, "time(s)"]).
says(num_holes(N), ["the board has", N, "hole(s)"]).
says(rows_with_holes(N), ["the board has", N, "row(s) with holes"]).
says(roofed_rows(N), ["the board has", N, "row(s) with a hole right under a cell"]).
says(hole_depth(N), ["the board has", N, "cell(s) above holes"]).
says(capped_wells(N), ["the wells' capped depths add up to", N]).
says(second_well(N), ["the second deepest well is", N, "deep"]).
says(bumpiness(N), ["the surface's steps add up to", N]).
says(headroom(C, N), [C, "has", N, "free row(s)"]).
says(wid_canyon(C, W), ["a canyon", W, "wide starts at", C]).
says(neighbour(C, D, X), [X, "is next to", C, "on side", D]).
says(rise(C, D, N), ["the step from", C, "towards", D, "rises", N]).
says(lesser_rise(C, N), [C, "'s lower neighbour is", N, "higher"]).

% Lets plain swipl answer q(Action, Value) and best(Action), given the output of
% `rrl facts`. rrl skips this part.
:- if(true).
rrl_facts([bumpiness/1, capped_wells/1, column/1, column_transitions/1, headroom/2, hole_depth/1,
    left_rise/2, lesser_rise/2, mean_headroom/1, num_holes/1, right_rise/2, roofed_rows/1,
    row_transitions/1, rows_with_holes/1, second_well/1, wid_canyon/2]).
:- if(prolog_load_context(module, user)).
q(Action, Value) :-
    rrl_plain:q(Action, Value).

best(Action) :-
    rrl_plain:best(Action).

% Rules run in two more copies of this file, where no name can clash with swipl's. The module
% rrl_now has the state's facts, and rrl_after those after the move.
:- set_module(rrl_plain:base(system)).

rrl_plain:(
best(Action) :-
    findall(Value-Candidate, q(Candidate, Value), Pairs),
    sort(1, @>=, Pairs, [_-Action|_])
).

rrl_plain:(
q(Action, Value) :-
    given(action(Action)),
    forall(member(Module, [rrl_now, rrl_after]), enter(Module, Action)),
    \+ ( current_predicate(rrl_now:forbid/1), rrl_now:forbid(Action) ),
    aggregate_all(sum(Units), units(Units), Total),
    ( given(rrl_unit(Unit)) -> true ; Unit = 1 ),
    Value is Total / 10000.0 * Unit
).

rrl_plain:(
units(Units) :-
    clause(user:value(_, Scope, Value), Body),
    distinct(Scope, holds(rrl_now, Scope)),
    once(holds(rrl_now, Body)),
    Units is floor(Value*10000 + 0.500001)
).

rrl_plain:(
holds(Module, Goal) :-
    (   Goal = (First, Second) -> holds(Module, First), holds(Module, Second)
    ;   Goal = (\+ Denied) -> \+ holds(Module, Denied)
    ;   Goal = after(Later) -> holds(rrl_after, Later)
    ;   Module:Goal
    )
).

rrl_plain:(
given(Fact) :-
    predicate_property(user:Fact, implementation_module(user)),
    current_predicate(_, user:Fact),
    user:Fact
).

rrl_plain:(
supplied(Fact) :-
    given(rrl_facts(Indicators)),
    member(Name/Arity, Indicators),
    functor(Fact, Name, Arity)
).

rrl_plain:(
enter(Module, Action) :-
    abolish_module_tables(Module),
    forall(supplied(Fact), retractall(Module:Fact)),
    forall(( given(move_fact(Action, Fact)) ; state_fact(Module, Action, Fact) ),
           assertz(Module:Fact)),
    forall(given(rrl_setting(Head, Clauses)), set(Module, Head, Clauses))
).

rrl_plain:(
state_fact(Module, Action, Fact) :-
    (   Module == rrl_after
    ->  given(after_fact(Action, Fact))
    ;   given(rrl_fact(Fact))
    ;   plain_fact(Fact),
        given(Fact)
    )
).

rrl_plain:(
plain_fact(Fact) :-
    supplied(Fact),
    functor(Fact, Name, Arity),
    \+ ( given(rrl_wrapped(Wrapped)), memberchk(Name/Arity, Wrapped) )
).

rrl_plain:(
set(Module, Head, Clauses) :-
    functor(Head, Name, Arity),
    (   current_predicate(Module:Name/Arity),
        \+ ( given(rrl_replaces(Own)), memberchk(Name/Arity, Own) )
    ->  dynamic(Module:Name/Arity),
        retractall(Module:Head),
        forall(member(Clause, Clauses), assertz(Module:Clause))
    ;   true
    )
).

:- rrl_plain:forall(( plain_fact(Fact), functor(Fact, Name, Arity) ), dynamic(user:Name/Arity)).

rrl_plain:(
load_copy(Module) :-
    set_module(Module:base(system)),
    assertz(Module:(after(Goal) :- rrl_plain:holds(rrl_after, Goal))),
    forall(( supplied(Fact), current_predicate(_, system:Fact) ),
           assertz(Module:goal_expansion(Fact, rrl_plain:holds(Module, Fact)))),
    source_file(user:rrl_end, File),
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]),
                       load_files(Module:Module, [stream(In)]),
                       close(In)),
    forall(( supplied(Fact), functor(Fact, Name, Arity) ),
           ( redefine_system_predicate(Module:Fact), dynamic(Module:Name/Arity) ))
).

:- initialization(rrl_plain:forall(member(Module, [rrl_now, rrl_after]), load_copy(Module))).
:- endif.
:- endif.

rrl_end.
