% An rrl model. An action is worth the sum of the rules below, and the best one is played.
% value(Id, Scope, Weight) adds its weight once for each binding of Scope that makes its body true.
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.

rrl_format(1).
rrl_domain(tetris, [width = 5, height = 6]).
rrl_trained([
    learner = lpi,
    update = lpi,
    seed = 0,
    check_episodes = 2,
    check_steps = 20,
    episodes = 3,
    samples = 60000
]).

value( 1, true, V) :- landing_height(N), V is -0.0628 * N.
value( 2, true, V) :- eroded_cells(N), V is 0.2310 * N.
value( 3, true, V) :- after(row_transitions(N)), V is -0.1857 * N.
value( 4, true, V) :- after(column_transitions(N)), V is 0.1552 * N.
value( 5, true, V) :- after(num_holes(N)), V is -0.1731 * N.
value( 6, true, V) :- after(wells(N)), V is -0.2918 * N.
value( 7, true, V) :- after(hole_depth(N)), V is -0.0968 * N.
value( 8, true, V) :- after(rows_with_holes(N)), V is -1.2602 * N.
value( 9, true, V) :- after(diversity(N)), V is 0.2213 * N.
value(10, true, 10.8685).

:- if(true).
:- style_check(-singleton).
:- endif.

says(landing_height(H), ["the piece's middle lands", H, "row(s) up"]).
says(eroded_cells(N), ["the lines cleared times the piece's cells in them make", N]).
says(row_transitions(N), ["the rows change between full and empty", N, "time(s)"]).
says(column_transitions(N), ["the columns change between full and empty", N, "time(s)"]).
says(num_holes(N), ["the board has", N, "hole(s)"]).
says(rows_with_holes(N), ["the board has", N, "row(s) with holes"]).
says(hole_depth(N), ["the board has", N, "cell(s) above holes"]).
says(wells(N), ["the wells' depths add up to", N]).
says(diversity(N), ["the surface has", N, "kind(s) of small step"]).

% Lets plain swipl answer q(Action, Value) and best(Action), given the output of
% `rrl facts`. rrl skips this part.
:- if(true).
:- dynamic column_transitions/1, diversity/1, eroded_cells/1, hole_depth/1, landing_height/1,
    num_holes/1, row_transitions/1, rows_with_holes/1, wells/1.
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
