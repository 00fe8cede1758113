% An rrl model. An action is worth the sum of the rules below, and the best one is played.
% value(Id, Scope, Weight) adds its weight once for each binding of Scope that makes its body true.
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.

rrl_format(1).
rrl_domain(tetris, [width = 5, height = 6, preview = 1, shortlist = 4]).
rrl_trained([
    learner = forest,
    update = risk,
    seed = 0,
    check_episodes = 2,
    check_steps = 20,
    episodes = 3,
    samples = 84639
]).

value( 1, true,  0.5221).
value( 2, true, V) :- after(row_transitions(N)), V is -0.0077 * N.
value( 3, true, V) :- after(column_transitions(N)), V is 0.0062 * N.
value( 4, true, V) :- after(num_holes(N)), V is -0.0001 * N.
value( 5, true, V) :- after(capped_wells(N)), V is -0.0070 * N.
value( 6, true, V) :- after(hole_depth(N)), V is -0.0089 * N.
value( 7, true, V) :- after(rows_with_holes(N)), V is -0.0535 * N.
value( 8, true, V) :- after(roofed_rows(N)), V is -0.0287 * N.
value( 9, true, V) :- after(mean_headroom(N)), V is 0.1230 * N.
value(10, true, V) :- after(bumpiness(N)), V is 0.0006 * N.
value(11, true, V) :- after(second_well(N)), V is -0.0145 * N.
value(12, true,  0.0205) :- fits.
value(13, true, -0.0015) :- drop_above_lowest(N), N >= 2.
value(14, true,  0.0019) :- drop_above_lowest(N), N >= 4.
value(15, true, -0.0042) :- increases_height.
value(16, true, -0.0298) :- after(wid_canyon(X, 1)), after(height_canyon(X, N)), N >= 3.
value(17, (column(C), direction(D)), -0.0385) :- after(rise_behind(C, D, N)), N >= 5.
value(18, true,  0.0048) :-
    drop_above_lowest(N), N >= 2,
    after(second_well(M)), M >= 4.
value(19, true, -0.0429) :-
    fits,
    after(jl_places(N)), N >= 5.
value(20, (column(C), direction(_)), -0.0356) :- after(height_canyon(C, N)), N >= 1.
value(21, true, -0.0536) :-
    fits,
    after(capped_wells(N)), N >= 7.
value(22, after(row(R)),  0.0235) :- after(row_above(R, X)), after(row_cells(X, N)), N >= 3.

:- if(true).
:- style_check(-singleton).
:- endif.

direction(left).
direction(right).

drop_above_lowest(Rows) :-
    landing_row(Row),
    min_height(Lowest),
    Rows is Row-1-Lowest.

jl_places(Places) :-
    j_places(J),
    l_places(L),
    Places is min(J, L).

opposite(left, right).
opposite(right, left).

rise(Column, left, Rows) :-
    left_rise(Column, Rows).
rise(Column, right, Rows) :-
    right_rise(Column, Rows).

rise_behind(Column, Direction, Rows) :-
    opposite(Direction, Behind),
    rise(Column, Behind, Rows).

row_above(Row, Next) :-
    row(Row),
    Next is Row+1,
    row(Next).

says(fits, ["the piece leaves no gap under it"]).
says(increases_height, ["the move raises the stack"]).
says(drop_above_lowest(N), ["the piece lands", N, "row(s) above the lowest column"]).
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
says(jl_places(N), ["the harder of J and L fits in", N, "place(s)"]).
says(wid_canyon(C, W), ["a canyon", W, "wide starts at", C]).
says(height_canyon(C, D), ["the canyon at", C, "is", D, "deep"]).
says(rise_behind(C, D, N), ["the step from", C, "away from", D, "rises", N]).
says(row_above(R, X), [X, "is the row above", R]).
says(row_cells(R, N), [R, "has", N, "full cell(s)"]).

% Lets plain swipl answer q(Action, Value) and best(Action), given the output of
% `rrl facts`. rrl skips this part.
:- if(true).
:- dynamic bumpiness/1, capped_wells/1, column/1, column_transitions/1, fits/0, height_canyon/2,
    hole_depth/1, increases_height/0, j_places/1, l_places/1, landing_row/1, left_rise/2,
    mean_headroom/1, min_height/1, num_holes/1, right_rise/2, roofed_rows/1, row/1, row_cells/2,
    row_transitions/1, rows_with_holes/1, second_well/1, wid_canyon/2.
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
